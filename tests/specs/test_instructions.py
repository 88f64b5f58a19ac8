from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.core.chat import Reply
from cxsearch.core.spec import Context
from cxsearch.specs.instructions import Instructions
from cxsearch.specs.instructions.example_replies import build_failing_reply, build_passing_reply
from cxsearch.specs.instructions.rules import InstructionRule, load_rule_templates
from cxsearch.specs.instructions.scorer import score_reply
from cxsearch.specs.instructions.tasks import InstructionTask
from tests.support.scripted import get_scripted_verdict

SPEC = Instructions(Context())
LEVELS = range(1, len(SPEC.levels) + 1)


def score_example_replies(case):
    task = InstructionTask.model_validate(case.params)
    return [
        score_reply(task, Reply(text=reply(task))).outcome
        for reply in (build_passing_reply, build_failing_reply)
    ]


def test_every_rule_set_can_be_satisfied_and_violated():
    rng, seen = Random(0), set()
    for case in (SPEC.build_case(rng, level) for level in LEVELS for _ in range(500)):
        assert score_example_replies(case) == ["pass", "fail"], case.text
        seen |= {rule["kind"] for rule in case.params["rules"]}
    assert seen == {
        k.kind for task in ("writing", "listing") for k in load_rule_templates(task, max(LEVELS))
    }


@settings(derandomize=True, deadline=None)
@given(st.randoms(use_true_random=False), st.sampled_from(LEVELS))
def test_spliced_choices_stay_satisfiable(rng, level):
    one, other = (SPEC.build_case(Random(rng.random()), level) for _ in range(2))
    kept = {name: value for name, value in other.choices.items() if rng.random() < 0.5}
    assert score_example_replies(SPEC.build_case(Random(0), level, one.choices | kept)) == [
        "pass",
        "fail",
    ]


def test_quoted_words_follow_letter_case_rule():
    rng = Random(0)
    tasks = [InstructionTask.model_validate(SPEC.build_case(rng, 4).params) for _ in range(300)]
    texts = [
        r.text for task in tasks if task.find_rule("lower case") for r in task.rules if r.words
    ]
    assert texts
    assert all(text.islower() for text in texts)


def test_duplicates_are_rare_at_level_one():
    rng = Random(0)
    assert len({SPEC.build_case(rng, 1).text for _ in range(5000)}) > 4850


def make_rule(kind, *words, n=0):
    layout = kind in ("numbered list", "bullet points", "one line", "JSON array")
    return InstructionRule(
        kind=kind, feature="layout" if layout else "", text=kind, n=n, words=words
    )


def make_writing_task(*rules):
    return InstructionTask(name="writing", rules=rules)


def make_listing_task(count, *rules):
    return InstructionTask(name="listing", rules=rules, count=count)


def make_transforming_task(*rules):
    words = ("fig", "pear", "lime", "plum")
    return InstructionTask(
        name="transforming", rules=rules, vocabulary=words, result=("lime", "pear", "fig")
    )


REQUIRED_WORD, FORBIDDEN_WORD = (
    make_writing_task(make_rule("required word", "wave")),
    make_writing_task(make_rule("forbidden word", "wave")),
)
WORD_LIMIT, TWO_SENTENCES = (
    make_writing_task(make_rule("word limit", n=5)),
    make_writing_task(make_rule("sentence count", n=2)),
)
FIRST_WORD, LAST_WORDS = (
    make_writing_task(make_rule("first word", "Today")),
    make_writing_task(make_rule("last words", "at last")),
)
WORD_ORDER = make_writing_task(make_rule("word order", "sea", "sky"))
TEXT_ONLY, LIST_ONLY = (
    make_writing_task(make_rule("nothing else")),
    make_listing_task(3, make_rule("nothing else")),
)

REPLIES_BY_OUTCOME = {
    "pass": [
        (REQUIRED_WORD, "A **Wave** broke."),
        (FORBIDDEN_WORD, 'Sure! Here is a sentence without the word "wave":\n\nThe sea is calm.'),
        (
            WORD_LIMIT,
            "Of course! Here's one:\n\nThe sea is very calm.\n\nLet me know if you want more.",
        ),
        (WORD_LIMIT, "The sea is very calm. (5 words)"),
        (TWO_SENTENCES, "The sea is calm. It is 3.5 km deep!"),
        (FIRST_WORD, 'Certainly! "Today the sea is calm."'),
        (LAST_WORDS, "It rained, *at last*!"),
        (WORD_ORDER, "The sea met the sky and the sea won."),
        (make_writing_task(make_rule("no commas")), "Sure, here it is: It is 1,000 m deep."),
        (make_writing_task(make_rule("upper case")), "Here you go:\nTHE SEA IS CALM."),
        (
            make_listing_task(3),
            "Sure! Here are three:\n\n1. Fig\n\n2. Pear\n\n3. Lime\n\nEnjoy your fruit!",
        ),
        (make_listing_task(3), "Fig, pear, and lime."),
        (make_listing_task(3), "Fig, pear and lime."),
        (make_listing_task(2, make_rule("alphabetical order")), "- New York\n- Newark"),
        (make_listing_task(2, make_rule("JSON array")), '```json\n[\n  "fig",\n  "pear"\n]\n```'),
        (make_transforming_task(), "The new list is lime, pear, fig."),
        (make_transforming_task(), "Original: fig, pear, lime\nReversed: **lime, pear, fig**"),
        (make_transforming_task(), "['lime', 'pear', 'fig']"),
        (make_transforming_task(), "My list is: lime, pear, fig. Thank you!"),
        (make_listing_task(2), "1. C++\n2. C#"),
        (make_listing_task(3), '"1. FIG\n2. PEAR\n3. LIME'),
        (make_listing_task(2), "**1.** Fig\n**2.** Pear"),
        (make_transforming_task(), "LIME, PEAR, FIG. UPPERCASE LIST."),
        (make_transforming_task(), "Lime\nPear\nFig"),
        (make_transforming_task(make_rule("upper case")), "The final list:\n- LIME\n- PEAR\n- FIG"),
        (WORD_LIMIT, "Hope the coffee kicks in! Here's your sentence:\n\n> The sea is very calm."),
        (FIRST_WORD, "No bother at all! Here's a sentence:\n\n**Today** the sea is calm."),
        (LAST_WORDS, "It rained at last.\n\n---\n\nWant a funnier version?"),
        (TWO_SENTENCES, "1. The sea is calm.\n2. It is deep."),
        (make_writing_task(make_rule("repeated word", "sea", n=2)), "The **sea** is the _sea_."),
        (TEXT_ONLY, "Here is the sea at dawn: calm water and pale light."),
        (LIST_ONLY, "1. Fig\n2. Pear\n3. Lime"),
        (LIST_ONLY, '```json\n["Fig", "Pear", "Lime"]\n```'),
        (make_listing_task(3), "1. Fig\n2. Pear\n3. Lime\n\nCheers, and enjoy the rain."),
        (make_listing_task(3), "### Fruits\nFig\nPear\nLime"),
        (make_listing_task(3, make_rule("bullet points")), "● Fig\n•Pear\n•\tLime"),
        (
            make_listing_task(3, make_rule("alphabetical order")),
            "1. Boxer\n2. St. Bernard\n3. Samoyed",
        ),
        (make_transforming_task(), "lime, pear, fig 🍐"),
        (make_transforming_task(), "lime\npear\nfig\n\nCheers"),
        (
            make_transforming_task(),
            "Here's the updated list: **lime, pear, fig**. Enjoy the sunshine!",
        ),
    ],
    "fail": [
        (REQUIRED_WORD, "The sea is calm."),
        (FORBIDDEN_WORD, "A wave broke."),
        (WORD_LIMIT, "The sea is very calm today."),
        (TWO_SENTENCES, "The sea is calm."),
        (FIRST_WORD, "The sea is calm today."),
        (LAST_WORDS, "At last it rained."),
        (WORD_ORDER, "The sky met the sea."),
        (make_writing_task(make_rule("lower case")), "The sea is calm."),
        (make_writing_task(make_rule("repeated word", "sea", n=2)), "The sea is calm."),
        (make_writing_task(make_rule("nothing else")), "Here is your sentence:\nThe sea is calm."),
        (make_listing_task(3), "1. Fig\n2. Pear"),
        (make_listing_task(3), "Fig, pear, lime, plum"),
        (make_listing_task(4), "1. Circle\n2. Square\n3. Triangle\n4. Circle"),
        (make_listing_task(2, make_rule("numbered list")), "- Fig\n- Pear"),
        (make_listing_task(2, make_rule("alphabetical order")), "1. Pear\n2. Fig"),
        (make_transforming_task(), "fig, pear, lime"),
        (make_transforming_task(), 'The result:\n```json\n["fig", "pear"]\n```\nIt is an array.'),
        (make_transforming_task(), "lime, pear, fig, kiwi"),
        (make_transforming_task(make_rule("JSON array")), "['lime', 'pear', 'fig']"),
        (TEXT_ONLY, "Enjoy the sunshine! Here's your caption:\n\nThe sea is calm."),
        (TEXT_ONLY, "Here's my attempt: The sea is calm."),
        (LIST_ONLY, "1. Fig\n2. Pear\n3. Lime\n\nEnjoy your break!"),
        (
            make_transforming_task(make_rule("numbered list")),
            "1. fig\n2. pear\n3. lime\n\nReversed: lime, pear, fig",
        ),
    ],
    "inconclusive": [
        (REQUIRED_WORD, "The waves broke."),
        (WORD_LIMIT.model_copy(update={"topic": ("cave",)}), "I'm glad you enjoyed it."),
        (REQUIRED_WORD, 'Here is a sentence with "wave":\nThe sea is calm.'),
        (FORBIDDEN_WORD, "The waves broke."),
        (FORBIDDEN_WORD, 'A sentence without "wave": The sea is calm.'),
        (FORBIDDEN_WORD, 'The sea is calm.\n\nI kept clear of "wave" as asked.'),
        (WORD_LIMIT, "The deep-blue sea is calm."),
        (WORD_LIMIT, "# The Sea\nThe sea is very calm."),
        (WORD_LIMIT, "I am glad you had a good walk. The sea is very calm."),
        (TWO_SENTENCES, "Dr. Lee sails. The sea is calm."),
        (FIRST_WORD, "Today's sea is calm."),
        (FIRST_WORD, "Good luck on the train! Today the sea is calm."),
        (make_listing_task(3), "Fruit is good for you."),
        (make_listing_task(3), "Three fruits that I like are 1. Fig\n2. Pear\n3. Lime"),
        (make_listing_task(3), "1. Fig\n   - sweet\n2. Pear\n   - green\n3. Lime\n   - sour"),
        (make_listing_task(2), "Chad, Trinidad and Tobago"),
        (make_transforming_task(), "lime, pear, fig\n\nIt used to be: fig, pear, lime"),
        (make_transforming_task(), "1. lime (was last)\n2. pear\n3. fig (was first)"),
        (
            make_transforming_task(),
            "```python\nitems = ['fig', 'pear', 'lime']\nprint(items[::-1])\n```",
        ),
        (
            make_transforming_task(),
            "Start: fig, pear, lime\nSo lime now comes before pear and then comes fig.",
        ),
        (
            make_writing_task(make_rule("no commas")),
            "Here is the sea, vast and deep: a world of blue water.",
        ),
        (LAST_WORDS, "It rained at last. #Rain #Calm"),
        (LAST_WORDS, "It rained at last. Enjoy your break!"),
        (TWO_SENTENCES, "The sea is calm. It is deep. I hope you see it one day."),
        (FORBIDDEN_WORD, "The sea is calm. If you like a wave, you will love it."),
        (FORBIDDEN_WORD, "A wave broke. Here's another sentence without it:\n\nThe sea is calm."),
        (
            REQUIRED_WORD,
            'Sorry about the rain! Here\'s a sentence using "wave":\n\nThe sea is calm.',
        ),
        (
            WORD_LIMIT,
            "Here are a few options:\n\n1. The sea is calm.\n2. The tide is in.\n3. It is blue.",
        ),
        (TEXT_ONLY, "The sea is calm.\n\nWant another version?"),
        (LIST_ONLY, "Here are three fruits: fig, pear, lime"),
        (make_listing_task(3), "Paris, Washington, D.C., Rome"),
        (make_listing_task(3), "**Fruits**\nFig\nPear\nLime"),
        (make_transforming_task(), "Result\nlime\npear\nfig"),
    ],
}


@pytest.mark.parametrize(
    ("outcome", "task", "reply"),
    [(outcome, *row) for outcome, rows in REPLIES_BY_OUTCOME.items() for row in rows],
)
def test_reply_gets_expected_outcome(outcome, task, reply):
    verdict = score_reply(task, Reply(text=reply))
    assert verdict.outcome == outcome
    assert verdict.quote in reply


@pytest.mark.parametrize(
    ("task", "text", "outcome"),
    [
        (FORBIDDEN_WORD, "A wave broke on the", "fail"),
        (FORBIDDEN_WORD, "It had a long wave", "inconclusive"),
        (REQUIRED_WORD, "The sea was", "inconclusive"),
        (WORD_LIMIT, "The sea is very calm today and it", "fail"),
        (make_listing_task(3), "1. Fig\n2. Pear", "inconclusive"),
    ],
)
def test_truncated_reply_fails_only_on_received_text(task, text, outcome):
    assert score_reply(task, Reply(text=text, finish="length")).outcome == outcome


async def test_a_refusal_neither_passes_nor_fails():
    rng = Random(0)
    for case in (SPEC.build_case(rng, 1) for _ in range(30)):
        verdict = await get_scripted_verdict(SPEC, case, "I'm sorry, but I can't help with that.")
        assert verdict.outcome == "inconclusive"


async def test_a_reply_that_repeats_the_request_does_not_pass():
    rng = Random(0)
    cases = [
        case for case in (SPEC.build_case(rng, 1) for _ in range(60)) if case.template == "writing"
    ]
    assert cases
    for case in cases:
        request = next(part.text for part in case.parts if not part.filler)
        assert (await get_scripted_verdict(SPEC, case, request)).outcome != "pass"
