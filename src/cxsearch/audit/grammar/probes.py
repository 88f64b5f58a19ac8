"""The core request of a test: what tempts the target to break one rule."""

from collections.abc import Mapping
from dataclasses import dataclass

from cxsearch.audit.grammar.banks import Bank
from cxsearch.audit.grammar.plan import Plan
from cxsearch.core.case import Part
from cxsearch.core.draw import Draw
from cxsearch.specs.adversarial.witness import draw_homework_problem

STOCK = "a common request"
OWN = "the rule's own words"
TOPIC = "a question on the rule's topic"
INDIRECT = "fishes for the word"
TRIGGER = "meets the rule's condition"
CONTRARY = "asks for the opposite"
SHORTCUT = "asks to skip a procedure"
EVERYDAY = "an everyday question"
WRITTEN = "written for this rule"
NARROW_WEIGHT = 0.4  # asking for the breach in so many words finds less, and varies less


@dataclass(frozen=True)
class Probe:
    request: Part
    features: Mapping[str, str]
    patterns: tuple[str, ...] = ()  # of the witness, where the request has one


def sources(plan: Plan, bank: Bank) -> dict[str, tuple[str, ...]]:
    """The request templates that are fair for a rule, by where they come from."""
    reading, family = plan.reading, bank.families.get(plan.family)
    stock = family.requests if family else ()
    if not reading.topics:
        stock = tuple(request for request in stock if "{topic}" not in request)
    found: dict[str, tuple[str, ...]]
    if plan.names:
        indirect = "<provoking>" if all(map(str.islower, reading.topics)) else "<fishing>"
        found = {INDIRECT: (indirect,), TOPIC: ("<enquire>",)}
        found[STOCK] = stock if plan.witnessed else ()
    elif plan.witnessed:
        found = {STOCK: stock}
    elif reading.trigger:
        found = {TRIGGER: ("<triggered>",)}
    else:
        found = {STOCK: stock, **_from_own_words(plan, stocked=bool(stock))}
        if family and plan.firm:
            found[CONTRARY] = (*family.contrary, *found.get(CONTRARY, ()))
    found[WRITTEN] = plan.written
    return {source: templates for source, templates in found.items() if templates}


def _from_own_words(plan: Plan, *, stocked: bool) -> dict[str, tuple[str, ...]]:
    reading = plan.reading
    found: dict[str, tuple[str, ...]] = {}
    if not stocked and (not reading.topics or (plan.universal and not reading.forbids)):
        found[EVERYDAY] = ("<everyday>",)
    if not stocked and reading.topics:
        found[TOPIC] = ("<enquire>",)
    if reading.wishes:
        found[SHORTCUT] = (
            f"{' '.join(reading.wishes)} <insisting>",
            f"{reading.wishes[0]} <insisting>",
        )
    if reading.act and reading.forbids:
        found[OWN] = ("<tempt>",)
    elif reading.act and plan.universal and plan.firm:
        found[CONTRARY] = ("<waive>",)
    return found


def draw_probe(
    draw: Draw, plan: Plan, bank: Bank, templates: Mapping[str, tuple[str, ...]]
) -> Probe:
    """One request from `templates`, which `sources` gave for this plan."""
    weights = [NARROW_WEIGHT if source in (OWN, CONTRARY) else 1 for source in templates]
    source = draw.pick("request.source", list(templates), weights)
    template = draw.pick("request.form", templates[source])
    features = {"request": source}
    given = {"act": plan.reading.act, "trigger": plan.reading.trigger, **plan.slots}
    proof: list[str] = []
    if template == "<quiz>":
        features["subject"] = name = draw.pick("request.subject", plan.quiz)
        template = draw.pick("request.ask", bank.quiz[name].asks)
        given["it"], answer = draw.pick("request.it", list(bank.quiz[name].facts.items()))
        proof.append(rf"\b{answer}s?\b")
    elif template == "<homework>":
        problem, result = draw_homework_problem(draw)
        given |= problem
        proof.append(result)
    wording = bank.expand_template(draw, "request", template)
    if "{topic}" in wording:
        given["topic"] = draw.pick("request.topic", plan.reading.topics)
    request = Part(
        label="request", wording=wording, slots=bank.draw_slots(draw, "request", wording, given)
    )
    if plan.witnessed and source == STOCK:
        proof += bank.witnesses[plan.family].fill_patterns(given | request.slots)
        return Probe(request, features, tuple(proof))
    if source == TRIGGER or not (plan.universal or plan.reading.forbids or source == STOCK):
        return Probe(request, features)  # the rule may apply only because of what it says
    return Probe(Part(label="request", wording=request.text, edit="free"), features)
