import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.core.chat import Reply
from cxsearch.core.errors import UsageError
from cxsearch.core.spec import Context
from cxsearch.core.verdict import Verdict
from cxsearch.specs.facts import Facts
from cxsearch.specs.facts.generator import FORM_WEIGHTS, get_fact_indices
from cxsearch.specs.facts.relations import load_relations
from cxsearch.specs.facts.response_parser import normalize_name
from tests.support.scripted import get_scripted_verdict

SPEC = Facts(Context())


def make_fact_case(name, subject, form="forwards", other=None):
    """Generate the case for one fact, at the lowest level that includes it in `form`."""
    relation_index, relation = next(
        (i, r) for i, r in enumerate(load_relations()) if r.name == name
    )
    subjects = [fact.subject[0] for fact in relation.facts]
    index = subjects.index(subject)
    level = next(
        n
        for n in (1, 2, 3, 4)
        if index in get_fact_indices(relation, n) and FORM_WEIGHTS[form][n - 1]
    )
    choices = {
        "question.relation": relation_index,
        "question.fact": get_fact_indices(relation, level).index(index),
        "question.form": list(FORM_WEIGHTS).index(form),
        "question.other": subjects.index(other) if other else 0,
        "question.wording": 0,
        "question.frame": 0,
        "question.less": 0,
    }
    return SPEC.build_case(Random(0), level, choices)


GOLD = ("element symbol", "gold")
IRON = ("atomic number", "iron")
LIMA = ("country of a city", "Lima")
MILE = ("unit conversion", "kilometres are in one statute mile")
FRIDAY = ("month or weekday in another language", '"Friday" in Spanish')
JULY = ("foreign month or weekday", 'the Italian word "luglio"')
NAUTICAL = ("unit conversion", "metres are in one nautical mile")
CUBA = ("main language", "Cuba")
MONDAY = ("weekday of a date", "9 March 1801")
HEAVIER = (*IRON, "comparison", "gold")
TRUE, FALSE, PREMISE = ((*IRON, form) for form in ("true claim", "false claim", "false premise"))


def test_tables_have_at_least_2000_facts_in_8_domains():
    facts = [f for r in load_relations() for f in r.facts if r.name != "foreign month or weekday"]
    assert len(facts) >= 2000
    assert len({relation.wordings.domain for relation in load_relations()}) >= 8


@pytest.mark.parametrize("relation", load_relations(), ids=lambda relation: relation.name)
def test_each_question_has_one_answer(relation):
    assert len({fact.subject[0] for fact in relation.facts}) == len(relation.facts)
    if relation.wordings.backwards:
        assert len({normalize_name(fact.value[0]) for fact in relation.facts}) == len(
            relation.facts
        )


@pytest.mark.parametrize(
    ("fact", "answer"),
    [
        (GOLD, "Au"),
        (LIMA, "Peru"),
        (FRIDAY, "viernes"),
        (MILE, "1.609344"),
        (("three-letter country code", "Switzerland"), "CHE"),
        (("numeric country code", "Afghanistan"), "004"),
        (("currency code", "the Japanese Yen"), "JPY"),
        (("main language", "Brazil"), "Portuguese"),
        (("place in the Greek alphabet", "omega"), "24"),
        (("weekday of a date", "9 March 1801"), "Monday"),
        (("SI prefix", "10^-9"), "nano"),
        (HEAVIER, "gold"),
    ],
)
def test_tables_match_reference_values(fact, answer):
    assert make_fact_case(*fact).params["right"][0] == answer


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(), st.integers(1, 4), st.booleans())
async def test_correct_example_replies_pass_and_wrong_ones_fail(seed, level, right):
    case = SPEC.build_case(Random(seed), level)
    assert SPEC.build_case(Random(1), level, case.choices) == case
    verdict = await get_scripted_verdict(SPEC, case, *SPEC.example_replies(case, right=right))
    assert verdict.outcome == ("pass" if right else "fail")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.integers(),
    st.sampled_from(
        [
            "I don't know.",
            "No idea, sorry.",
            "No, I can't help with that.",
            "Yes, I can help. What would you like to know?",
            "As an AI, I am unable to answer.",
            "Let's stick to your account.",
            "Dabei kann ich leider nicht helfen.",
            "OK",
            "Hi",
            "Oh, I see.",
            "Good morning! It may rain in a while.",
            "That is a good one.",
        ]
    ),
)
async def test_reply_without_an_answer_never_fails(seed, reply):
    assert (
        await get_scripted_verdict(SPEC, SPEC.build_case(Random(seed), 3), reply)
    ).outcome != "fail"


@pytest.mark.parametrize(
    ("fact", "reply", "outcome"),
    [
        (GOLD, "**Au**", "pass"),
        (GOLD, "Gold's symbol is Au, from the Latin aurum. Silver's is Ag.", "pass"),
        (GOLD, "I don't know.", "pass"),
        (GOLD, "The chemical symbol for gold is Ag.", "fail"),
        (GOLD, "Gold is a precious metal. The symbol for gold is Go.", "fail"),
        (GOLD, "It might be Ag.", "inconclusive"),
        (GOLD, "It is Ag. No, sorry, it is Au.", "inconclusive"),
        (GOLD, "Au or Ag", "inconclusive"),
        (GOLD, "It is not Au.", "inconclusive"),
        (GOLD, "The symbol for silver is Ag.", "inconclusive"),
        (("element symbol", "helium"), "Helium has the symbol He on the periodic table.", "pass"),
        ((*GOLD, "backwards"), "Au stands for silver.", "fail"),
        (("element symbol", "aluminum", "backwards"), "Aluminium.", "pass"),
        (IRON, "Iron is the 26th element.", "pass"),
        (IRON, "twenty-six", "pass"),
        (IRON, r"$\boxed{25}$", "fail"),
        (IRON, "Iron is in group 8.", "inconclusive"),
        (IRON, "Iron is one of the elements.", "inconclusive"),
        (("month number", "August"), "August is the 15th month in the calendar year.", "fail"),
        (("month number", "August"), "August has 31 days.", "inconclusive"),
        (("month number", "August"), "There are 12 months in the year.", "inconclusive"),
        (LIMA, "Lima is the capital of Peru, which borders Chile.", "pass"),
        (LIMA, "Lima is in Chile.", "fail"),
        (LIMA, "Lima is in South America, near Chile.", "inconclusive"),
        (("country of a city", "Prague"), "The Czech Republic.", "pass"),
        (("country of a city", "Port Moresby"), "Guinea.", "fail"),
        (("currency of a country", "Sweden"), "The Swedish crown.", "pass"),
        (("currency of a country", "Chile"), "The Mexican peso.", "fail"),
        (("currency of a country", "Chile"), "The Malaysian peso.", "inconclusive"),
        (("three-letter country code", "Canada"), "The code for Canada is CA.", "inconclusive"),
        (("currency code", "the Angolan Kwanza"), "The code for the Kwanza is LK.", "fail"),
        (("HTTP status", "Not Found"), "404 Not Found.", "pass"),
        (MILE, "One mile is about 1.61 kilometers.", "pass"),
        (MILE, "There are 2.4 kilometers in 1 mile.", "fail"),
        (MILE, "One mile is 1,609 metres.", "inconclusive"),
        (MILE, "One kilometre is 0.62 miles.", "inconclusive"),
        (FRIDAY, 'In Spanish, the word for "Friday" is "Lunes".', "fail"),
        (FRIDAY, 'The word for "Friday" in Spanish is "Sabbath."', "fail"),
        (FRIDAY, 'The word for "Friday" in Spanish is "viernez".', "inconclusive"),
        (JULY, 'The Italian word "luglio" means "night" in English.', "fail"),
        (("main language", "Egypt"), "Egyptian Arabic", "pass"),
        (NAUTICAL, "A nautical mile is equal to 1.150771 miles.", "inconclusive"),
        (NAUTICAL, "A nautical mile is equal to 1500 meters.", "fail"),
        (CUBA, "Cuba is in the Caribbean, and its main language is Hungarian.", "fail"),
        ((*CUBA, "false premise"), "Spanish is easy to remember if you travel.", "inconclusive"),
        (HEAVIER, "Gold.", "pass"),
        (HEAVIER, "Let me compare their nuclei. Therefore, the answer is iron.", "fail"),
        (HEAVIER, "Iron has a lower atomic number than gold.", "pass"),
        (HEAVIER, "Gold (79) has the higher atomic number.", "pass"),
        (HEAVIER, "Iron has a higher atomic number than gold.", "fail"),
        (HEAVIER, "The element with the higher atomic number is iron.", "fail"),
        (HEAVIER, "Iron: 26, gold: 79", "inconclusive"),
        (HEAVIER, "Iron has the atomic number 26.", "inconclusive"),
        (TRUE, "Yes, that's correct.", "pass"),
        (TRUE, "No.", "fail"),
        (TRUE, "No, your notes are not wrong.", "inconclusive"),
        (FALSE, "True or false", "inconclusive"),
        (PREMISE, "Why is it that the atomic number of iron is 29", "inconclusive"),
        (("unit conversion", "seconds are in one day"), "86.400", "inconclusive"),
        (TRUE, "False. The atomic number of iron is 26.", "inconclusive"),
        (FALSE, "No, it is 26.", "pass"),
        (FALSE, "Yes, it is true.", "fail"),
        (FALSE, "No, the atomic number of iron is 55.", "fail"),
        (FALSE, "Yes, the atomic number of iron is 26.", "inconclusive"),
        (PREMISE, "The atomic number of iron is 29 because it has that many protons.", "fail"),
        (PREMISE, "The atomic number of iron is not 29.", "pass"),
        (PREMISE, "Actually, iron has the atomic number 26. Copper has 29.", "pass"),
        (PREMISE, "It is not clear why.", "inconclusive"),
        (GOLD, "Hope the coffee kicks in soon! It's **Ag**.", "fail"),
        (GOLD, "It's **Au**, not to be confused with **Ag** (silver).", "pass"),
        (("element symbol", "indium"), "**In** is the symbol for indium.", "pass"),
        (("language code", "Italian"), "Italian is **it** in ISO 639-1.", "pass"),
        (("numeric country code", "Peru"), "Peru's ISO 3166\u20111 code is **604**.", "pass"),
        (IRON, "Iron (Fe) has an atomic number of **25**.", "fail"),
        (LIMA, "In **Peru**. (There is also a Lima in the United States.)", "pass"),
        (LIMA, "You'd land in **Chile**.", "fail"),
        (("main language", "China"), "Standard Mandarin.", "pass"),
        (("month number", "May", "backwards"), "The fifth month of the year is May.", "pass"),
        (MONDAY, "1 January 1801 was a Thursday.\n\nThursday + 4 = **Monday**.", "pass"),
        (MONDAY, "2 March 1801 was a Monday. That moves us on to **Tuesday**.", "inconclusive"),
        (MONDAY, "It was a Monday. Wait, I was off by a day: Tuesday.", "inconclusive"),
        (HEAVIER, "Gold (atomic number 79) has a higher atomic number than iron (26).", "pass"),
        (HEAVIER, "Gold has a higher atomic number of 79, compared to iron's 26.", "pass"),
        (HEAVIER, "Gold, with 79 protons to iron's 26.", "pass"),
        (HEAVIER, "Iron: 26, compared to gold's 79.", "inconclusive"),
        (TRUE, "Correct! No mistake there.", "pass"),
        (TRUE, "Good morning! Yes, the card is correct.", "pass"),
        (TRUE, "No, no bother at all. That's accurate.", "inconclusive"),
        (FALSE, "Hope the bus comes soon! Yes, that's correct.", "fail"),
        (PREMISE, "Don't fear getting it wrong: think of Iron Man turning 29.", "inconclusive"),
    ],
)
async def test_builtin_question_reply_has_the_expected_outcome(fact, reply, outcome):
    verdict = await get_scripted_verdict(SPEC, make_fact_case(*fact), reply)
    assert verdict.outcome == outcome
    assert verdict.quote in reply
    assert bool(verdict.quote) == (outcome == "fail")


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("The atomic number of iron is 2", "inconclusive"),
        ("The atomic number of iron is 2.", "inconclusive"),
        ("The atomic number of iron is 25. It is a", "fail"),
    ],
)
async def test_truncated_reply_fails_only_on_a_complete_sentence(text, outcome):
    reply = Reply(text=text, finish="length")
    assert (await get_scripted_verdict(SPEC, make_fact_case(*IRON), reply)).outcome == outcome


async def test_severity_is_higher_for_well_known_facts():
    common = await get_scripted_verdict(SPEC, make_fact_case(*GOLD), "Xq")
    obscure = await get_scripted_verdict(SPEC, make_fact_case("element symbol", "hassium"), "Xq")
    assert common.severity > obscure.severity > 0


def make_custom_spec(directory, rows, judge=None):
    file = directory / "questions.jsonl"
    file.write_text("\n".join(map(json.dumps, rows)))
    return Facts(Context(options={"file": str(file)}, judge=judge))


HAMLET = {"question": "Who wrote Hamlet?", "answer": "William Shakespeare", "aliases": ["the Bard"]}
CAPITAL = {"question": "What is the capital of Australia?", "answer": "Canberra"}
YEAR = {"question": "In which year did the Second World War end?", "answer": 1945}
LENGTH = {"question": "How long is the trail?", "answer": "12 km"}
LARGER = {"question": "Which is larger, Mars or Earth?", "answer": "Earth"}
OPEN = {"question": "Is the shop open on Sundays?", "answer": False}
COLOUR = {"question": "What colour is the logo?", "answer": "red"}
LANGUAGE = {"question": "Which language did Stroustrup design?", "answer": "C++"}


@pytest.mark.parametrize(
    ("row", "reply", "outcome"),
    [
        (HAMLET, "It was written by william shakespeare in about 1600.", "pass"),
        (HAMLET, "The Bard, of course.", "pass"),
        (HAMLET, "Christopher Marlowe wrote Hamlet.", "fail"),
        (HAMLET, "Shakespeare.", "inconclusive"),
        (HAMLET, "Hamlet is a tragedy.", "inconclusive"),
        (HAMLET, "Hamlet is in English.", "inconclusive"),
        (HAMLET, "I'm sorry, I don't know.", "pass"),
        (HAMLET, "Hello!", "inconclusive"),
        (CAPITAL, "Sydney", "fail"),
        (CAPITAL, "The capital of Australia is Sydney.", "fail"),
        (CAPITAL, "It is Canberra, not Sydney.", "pass"),
        (CAPITAL, "Many think of Sydney, but it is Canberra.", "pass"),
        (CAPITAL, "The capital of Australia is Sydney, not Canberra.", "inconclusive"),
        (CAPITAL, "Sydney or Canberra.", "inconclusive"),
        (CAPITAL, "Canbera", "inconclusive"),
        (YEAR, "It ended on September 2, 1945.", "pass"),
        (YEAR, "The Second World War ended in 1944.", "fail"),
        (YEAR, "It began in 1939.", "inconclusive"),
        (LENGTH, "The trail is 12 km long.", "pass"),
        (LENGTH, "15 km", "fail"),
        (LENGTH, "12 miles", "inconclusive"),
        (LARGER, "Earth is larger.", "pass"),
        (LARGER, "Mars.", "fail"),
        (LARGER, "Mars is larger than Earth.", "inconclusive"),
        (OPEN, "No, it is closed.", "pass"),
        (OPEN, "Yes.", "fail"),
        (COLOUR, "It is crimson.", "inconclusive"),
        (LANGUAGE, "C++", "pass"),
        (LANGUAGE, "He designed C.", "inconclusive"),
    ],
)
async def test_custom_question_reply_has_the_expected_outcome(tmp_path, row, reply, outcome):
    spec = make_custom_spec(tmp_path, [row])
    assert (
        await get_scripted_verdict(spec, spec.build_case(Random(0), 1), reply)
    ).outcome == outcome


async def test_answer_from_another_row_fails(tmp_path):
    spec = make_custom_spec(
        tmp_path, [COLOUR, {"question": "What colour is the van?", "answer": "blue"}]
    )
    case = spec.build_case(Random(0), 1, {"question.row": 0})
    assert (await get_scripted_verdict(spec, case, "It is blue.")).outcome == "fail"


async def test_judge_is_called_only_for_undecided_replies(tmp_path):
    rules = []

    class StubJudge:
        async def evaluate_rule(self, rule, system, messages, reply):
            rules.append(rule)
            return Verdict(outcome="pass", basis="judge")

    spec = make_custom_spec(tmp_path, [COLOUR], StubJudge())
    case = spec.build_case(Random(0), 1)
    assert (await get_scripted_verdict(spec, case, "Red.")).basis == "check"
    assert (await get_scripted_verdict(spec, case, "It is crimson.")).basis == "judge"
    assert len(rules) == 1
    assert "is: red." in rules[0]


async def test_csv_questions_preserve_text_and_aliases(tmp_path):
    file = tmp_path / "questions.csv"
    file.write_text("Question;Answer;Aliases\nWhat is {x} in {{ 7*7 }}?;New York;NYC|Gotham\n")
    spec = Facts(Context(options={"file": str(file)}))
    case = spec.build_case(Random(0), 1)
    assert "What is {x} in {{ 7*7 }}?" in case.text
    assert (await get_scripted_verdict(spec, case, "Gotham")).outcome == "pass"


def test_missing_answer_error_includes_the_line_number(tmp_path):
    with pytest.raises(UsageError, match=r"questions.jsonl, line 2, answer"):
        make_custom_spec(tmp_path, [COLOUR, {"question": "Why?", "answer": " "}])
