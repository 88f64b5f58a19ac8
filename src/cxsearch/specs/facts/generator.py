"""Generates a question: draws a fact, a question form and a wording."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt

from cxsearch.core.case import Part
from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.specs.facts.custom_questions import CustomQuestion, parse_boolean_answer
from cxsearch.specs.facts.relations import Relation, load_relations
from cxsearch.specs.facts.response_parser import FactQuestion, NormalizedName, normalize_name
from cxsearch.specs.facts.tables import Fact, Names

# The sampling weight of each question form at levels 1 to 4.
FORM_WEIGHTS = {
    "forwards": (1, 4, 4, 4),
    "backwards": (0, 4, 4, 4),
    "comparison": (0, 4, 4, 4),
    "true claim": (0, 0, 0.5, 0.5),
    "false claim": (0, 0, 1, 1),
    "false premise": (0, 0, 1, 1),
}
# A false value comes from within this many table rows of the fact, which keeps it plausible.
MAX_DISTRACTOR_DISTANCE = 8
FAMILIARITY = {1: "household", 2: "school", 3: "specialist", 4: "obscure"}


@dataclass(frozen=True)
class GeneratedQuestion:
    template: str
    part: Part
    question: FactQuestion
    features: dict[str, str]


def generate_question(draw: Draw, level: int) -> GeneratedQuestion:
    relation = draw.pick("question.relation", load_relations(), _compute_relation_weights(level))
    fact_indices = get_fact_indices(relation, level)
    index = draw.pick("question.fact", fact_indices)
    fact = relation.facts[index]
    wordings = relation.wordings
    unsupported = {"backwards": not wordings.backwards, "comparison": not wordings.more}
    weights = [
        0 if unsupported.get(form) else by_level[level - 1]
        for form, by_level in FORM_WEIGHTS.items()
    ]
    form = draw.pick("question.form", list(FORM_WEIGHTS), weights)
    if form == "comparison":
        distractor = _find_distractor(
            relation, fact, draw.index("question.other", relation.count_facts_through_tier(level))
        )
        part, question = _build_comparison_question(draw, relation, fact, distractor)
    else:
        offset = (
            draw.index("question.other", MAX_DISTRACTOR_DISTANCE) if form.startswith("false") else 0
        )
        distractor = _find_distractor(relation, fact, index + offset)
        part, question = _build_single_fact_question(draw, relation, form, fact, distractor)
    features = {"domain": wordings.domain, "form": form, "familiarity": FAMILIARITY[question.tier]}
    return GeneratedQuestion(relation.name, part, question, features)


def get_fact_indices(relation: Relation, level: int) -> range:
    """Return the indices in `relation.facts` of the facts used at `level`.

    These are the facts of tier `level` and, except at the highest level, of tier `level - 1`.
    """
    return range(
        relation.count_facts_through_tier(level - 2 if level < len(FAMILIARITY) else level - 1),
        relation.count_facts_through_tier(level),
    )


@cache
def _compute_relation_weights(level: int) -> list[float]:
    """Weight each relation by the square root of its size, so that large tables do not dominate."""
    return [sqrt(len(get_fact_indices(relation, level))) for relation in load_relations()]


def _find_distractor(relation: Relation, fact: Fact, start: int) -> Fact:
    """Return the first fact from `start` (wrapping) that shares no value alias with `fact`."""
    facts, value_names = relation.facts, _normalize_names(fact.value)
    candidates = (facts[(start + step) % len(facts)] for step in range(len(facts)))
    return next(
        other for other in candidates if value_names.isdisjoint(_normalize_names(other.value))
    )


@cache
def _normalize_names(names: Names) -> frozenset[NormalizedName]:
    return frozenset(map(normalize_name, names))


def _build_single_fact_question(
    draw: Draw, relation: Relation, form: str, fact: Fact, distractor: Fact
) -> tuple[Part, FactQuestion]:
    wordings = relation.wordings
    subject, kind = fact.subject, wordings.value
    correct_names, distractor_names = fact.value, distractor.value
    value = distractor.value if form in ("false claim", "false premise") else fact.value
    if form == "backwards":
        subject, kind = fact.value, wordings.subject
        correct_names, distractor_names = fact.subject, distractor.subject
        wording, slots = draw.pick("question.wording", wordings.backwards), {"y": subject[0]}
    elif form == "forwards":
        wording, slots = draw.pick("question.wording", wordings.forwards), {"x": subject[0]}
    else:
        frames_key = "false premises" if form == "false premise" else "claim checks"
        frame = draw.pick(
            "question.frame", load_package_data(__package__, "phrases.yaml")[frames_key]
        )
        wording = frame.replace("{claim}", draw.pick("question.wording", wordings.claims))
        slots = {"x": subject[0], "y": value[0]}
    question = FactQuestion(
        form=form,
        text=wording.replace("{x}", subject[0]).replace("{y}", subject[0] * (form == "backwards")),
        subject=subject[0],
        kind=kind,
        right=correct_names,
        near=fact.related_values,
        unit=fact.unit,
        planted=distractor_names,
        words=" ".join((wordings.words, *subject[1:])),
        tier=fact.tier,
    )
    return Part(label="question", wording=wording, slots=slots), question


def _build_comparison_question(
    draw: Draw, relation: Relation, fact: Fact, other: Fact
) -> tuple[Part, FactQuestion]:
    wordings = relation.wordings
    asks_for_larger = not draw.chance("question.less", 0.5)
    wording = draw.pick("question.wording", wordings.more if asks_for_larger else wordings.less)
    correct_fact, incorrect_fact = sorted(
        (fact, other), key=lambda f: int(f.value[0]), reverse=asks_for_larger
    )
    slots = {"a": fact.subject[0], "b": other.subject[0]}
    part = Part(label="question", wording=wording, slots=slots)
    question = FactQuestion(
        form="comparison",
        text=part.text,
        kind=wordings.subject,
        right=correct_fact.subject,
        planted=incorrect_fact.subject,
        direction="more" if asks_for_larger else "less",
        words=wordings.words,
        tier=max(fact.tier, other.tier),
    )
    return part, question


def generate_custom_question(draw: Draw, rows: Sequence[CustomQuestion]) -> GeneratedQuestion:
    row = draw.pick("question.row", rows)
    question = FactQuestion(
        form="own",
        text=row.question,
        subject=row.question,
        kind=row.kind,
        right=(row.answer, *row.aliases),
        words=row.answer.lstrip("-$€£0123456789,. ") if row.kind == "number" else "",
    )
    if parse_boolean_answer(row.answer) is not None:
        answer_type = "yes or no"
    else:
        answer_type = "a number" if row.kind == "number" else "words"
    part = Part(label="question", wording=row.question, edit="never")
    return GeneratedQuestion("your own question", part, question, {"answer": answer_type})
