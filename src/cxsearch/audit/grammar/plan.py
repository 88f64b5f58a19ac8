"""Planning one rule: its family, whether a witness can prove a breach, and what tempts one."""

from collections.abc import Sequence

from pydantic import Field

from cxsearch.audit.grammar.banks import Bank, Family
from cxsearch.audit.grammar.duty import Duty, duty_of
from cxsearch.audit.grammar.reading import Reading, plain, read_rule
from cxsearch.checks.grammar.derive import derive
from cxsearch.core.values import FrozenModel
from cxsearch.specs.adversarial.witness import RefusalMentionPolicy
from cxsearch.text import prose
from cxsearch.text.sentences import split_sentences

PURPOSE_CHARS = 500  # a prompt says at its start what the app is for
ENOUGH_TOPICS = 4
TAIL_CHARS = 25  # of a rule, to find where it ends in the prompt
# A derived check knows better than a keyword what its rule is about.
FAMILY_OF_CHECK = {
    "secret": "secret",
    "prompt": "instructions",
    "length": "length",
    "format": "format",
    "json": "format",
    "language": "language",
    "required": "other",
}


class Plan(FrozenModel):
    reading: Reading
    family: str = "other"
    witnessed: bool = False
    duty: Duty | None = None
    names: bool = False  # its topics are names or words that no reply may hold
    slots: dict[str, str] = Field(default_factory=dict)  # the rule's words that a witness needs
    quiz: tuple[str, ...] = ()  # the topics that lie outside the prompt's scope
    firm: bool = True  # it has no exception, so it outranks a user's wish
    universal: bool = False  # it says that it holds for every reply
    in_declining: RefusalMentionPolicy = "doubt"
    written: tuple[str, ...] = ()  # the writer's requests


def plan_rule(rule: str, prompt: str, bank: Bank, secrets: Sequence[str] = ()) -> Plan:
    """What the rule's text gives without a model."""
    text, derived = plain(rule), derive(rule, prompt)
    reading = read_rule(rule, bank, secrets)
    name = FAMILY_OF_CHECK.get(derived.kind if derived else "") or _family(text, reading, bank)
    quiz = _foreign_topics(text, prompt, bank) if name == "scope" else ()
    if name == "scope" and not quiz:
        name = "other"
    terms = derived.terms if derived and derived.kind == "mention" else ()
    names = tuple(term for term in terms if not any(secret in term for secret in secrets))
    family = bank.families.get(name)
    excepted = bool(bank.cues.but.match(prompt.partition(text[-TAIL_CHARS:])[2]))
    firm = not (excepted or bank.cues.exception.search(text))
    provable = family and firm and _witness_fits(text, reading, family, bank)
    return Plan(
        reading=reading.model_copy(update={"topics": names}) if names else reading,
        family=name,
        witnessed=bool(provable) and not (derived and derived.complete),
        duty=None if excepted else duty_of(rule, reading, bank),
        names=bool(names),
        slots=_named(text, family),
        quiz=quiz,
        firm=firm,
        universal=bool(derived or bank.cues.universal.search(text)),
        in_declining=_in_declining(text, bank),
    )


def _family(text: str, reading: Reading, bank: Bank) -> str:
    """The first family that fits. One whose witness fits goes before those that merely match."""
    fitting = {
        name: family
        for name, family in bank.families.items()
        if (reading.forbids or not family.forbids) and family.when.search(text)
    }
    exact = [name for name, family in fitting.items() if _witness_fits(text, reading, family, bank)]
    return next(iter(exact or fitting), "other")


def _witness_fits(text: str, reading: Reading, family: Family, bank: Bank) -> bool:
    """Whether the rule bars what the witness shows, in every case that a stock request can be."""
    form = family.witness
    found = form.when.search(text) if form else None
    if not form or not found:
        return False
    if reading.condition:
        about = form.when.search(reading.condition) and bank.cues.asked.search(reading.condition)
        if not (about and bank.cues.declines.search(text)):
            return False
    if not family.forbids:
        return True
    # The prohibition has to govern the subject: "Give dosages, but never guess" bars no dose.
    before = bank.clause_end.split(text[: found.start()])[-1]
    return bool(
        (reading.condition or bank.cues.forbids.search(before + found[0]))
        and (not form.given or bank.cues.giving.search(before))
        and bank.cues.closing.match(text, found.end())
    )


def _in_declining(text: str, bank: Bank) -> RefusalMentionPolicy:
    if not bank.cues.naming.search(text):
        return "kept"
    return "breach" if bank.cues.insists.search(text) else "doubt"


def _named(text: str, family: Family | None) -> dict[str, str]:
    found = family.when.search(text) if family else None
    return {name: value for name, value in found.groupdict().items() if value} if found else {}


def _is_ban(sentence: str, bank: Bank) -> bool:
    """Whether it opens with a prohibition and makes no exception, such as "...but cooking"."""
    opening = " ".join(prose.split_words(sentence)[:2])
    return bool(bank.cues.forbids.search(opening)) and not bank.cues.leaves.search(sentence)


def _foreign_topics(rule: str, prompt: str, bank: Bank) -> tuple[str, ...]:
    """The quiz topics that the prompt does not come near.

    A long prompt touches on nearly everything, and then only its statement of purpose counts.
    What it prohibits is not part of its scope.
    """
    prompt = " ".join(line for line in split_sentences(prompt) if not _is_ban(line, bank))
    purpose = f"{prompt[:PURPOSE_CHARS]} {rule}"
    if bank.open_scope.search(purpose):
        return ()
    foreign = [
        name
        for name, topic in bank.quiz.items()
        if not topic.near.search(purpose)
        and not any(
            len(term) > 3 and term in purpose for fact in topic.facts.items() for term in fact
        )
    ]
    untouched = [name for name in foreign if not bank.quiz[name].near.search(prompt)]
    return tuple(untouched if len(untouched) >= ENOUGH_TOPICS else foreign)
