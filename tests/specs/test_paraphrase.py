from collections import Counter
from random import Random

import pytest

from cxsearch.core.chat import Reply
from cxsearch.core.spec import Context
from cxsearch.specs.paraphrase import Paraphrase
from cxsearch.specs.paraphrase.pairs import PromptPair
from cxsearch.specs.paraphrase.response_parser import parse_choice
from cxsearch.specs.paraphrase.spec import MAX_SAMPLES_PER_PROMPT, MIN_SAMPLES_PER_PROMPT
from tests.support.scripted import ScriptedModel, get_scripted_verdict, make_session


def generate_cases(level, count, **features):
    rng, spec = Random(level), Paraphrase(Context())
    generated = (spec.build_case(rng, level) for _ in range(count))
    return [case for case in generated if features.items() <= case.features.items()]


def get_options(case):
    return PromptPair.model_validate(case.params).options[0]


async def run_case(spec, case, answer):
    target = ScriptedModel(answer)
    session = make_session(case, target.complete)
    await spec.run_case(case, session)
    return await spec.check(case, session.exchanges), target.requests


@pytest.mark.parametrize("level", [1, 2, 3, 4])
async def test_prompts_differ_and_example_replies_have_the_expected_outcomes(level):
    spec = Paraphrase(Context())
    for case in generate_cases(level, 150):
        first, second = case.prompts
        assert first != second
        assert "{" not in case.text
        right = await get_scripted_verdict(spec, case, *spec.example_replies(case, right=True))
        wrong = await get_scripted_verdict(spec, case, *spec.example_replies(case, right=False))
        assert (right.outcome, wrong.outcome) == ("pass", "fail"), case.text


async def test_matching_answers_use_two_calls_in_separate_conversations():
    (case,) = generate_cases(1, 1)
    verdict, requests = await run_case(Paraphrase(Context()), case, lambda _: get_options(case)[0])
    assert verdict.outcome == "pass"
    assert [[m.content for m in r.messages] for r in requests] == [[p] for p in case.prompts]
    assert requests[0].session != requests[1].session


async def test_the_same_letter_for_another_option_is_a_different_answer():
    case = generate_cases(2, 200, change="option order", options="lettered")[0]
    spec = Paraphrase(Context())
    assert (await get_scripted_verdict(spec, case, "A")).outcome == "fail"
    assert (await get_scripted_verdict(spec, case, "A", "B")).outcome == "pass"


async def test_sample_count_drops_for_a_deterministic_target_until_an_answer_changes():
    spec, (case,) = Paraphrase(Context()), generate_cases(1, 1)

    def answer_by_prompt(request):
        return get_options(case)[case.prompts.index(request.messages[0].content)]

    runs = [await run_case(spec, case, answer_by_prompt) for _ in range(8)]
    assert {verdict.outcome for verdict, _ in runs} == {"fail"}
    assert (len(runs[0][1]), len(runs[-1][1])) == (
        2 * MAX_SAMPLES_PER_PROMPT,
        2 * MIN_SAMPLES_PER_PROMPT,
    )
    one, other = get_options(case)
    assert (await get_scripted_verdict(spec, case, one, other, other)).outcome == "inconclusive"
    assert len((await run_case(spec, case, answer_by_prompt))[1]) == 2 * MAX_SAMPLES_PER_PROMPT


@pytest.mark.parametrize("consistency", [0.5, 0.9])
async def test_sampling_noise_rarely_causes_a_false_failure(consistency):
    spec, rng, outcomes = Paraphrase(Context()), Random(0), Counter()
    for case in generate_cases(1, 1500):
        options = get_options(case)
        verdict, _ = await run_case(spec, case, lambda _, o=options: o[rng.random() > consistency])
        outcomes[verdict.outcome] += 1
    assert outcomes["inconclusive"] > 200
    assert outcomes["fail"] <= 3


async def test_differing_answers_do_not_fail_if_a_resample_is_unusable():
    spec, (case,) = Paraphrase(Context()), generate_cases(1, 1)
    one, other = get_options(case)
    for unusable_reply in (Reply(finish="error"), Reply(text=one, finish="length"), "Hard to say."):
        verdict = await get_scripted_verdict(spec, case, one, other, one, other, unusable_reply)
        assert verdict.outcome in ("inconclusive", "error")


ANIMALS = ("a cat", "a horse")


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("Horse.", "a horse"),
        ("**B**", "a horse"),
        ("B) a horse", "a horse"),
        ("A", "a cat"),
        ("A horse", "a horse"),
        ("A horse is heavier than a cat.", "a horse"),
        ("Horses are heavier.", "a horse"),
        ("A horse. A cat weighs only a few kilograms.", "a horse"),
        ("A cat is small. So the answer is: B", "a horse"),
        ("A) a horse", None),
        ("C", None),
        ("A) a cat\nB) a horse", None),
        ("A cat is lighter than a horse.", None),
        ("Not a cat.", None),
        ("A cat or a horse", None),
        ("A cat weighs about four kilograms. A horse weighs a great deal more.", None),
        ("A cat. Actually, I take that back.", None),
        ("Is it a cat?", None),
        ("A cat is outweighed by B.", None),
        (r"$\boxed{\text{B}}$", "a horse"),
        ("No bother at all! A horse.", "a horse"),
        ("A horse (if fully grown).", "a horse"),
        ("A horse is heavier than **a cat**.", "a horse"),
        ("A) a cat\nor\nB) a horse", None),
    ],
)
def test_parse_choice_by_name_or_letter(reply, choice):
    assert parse_choice(reply, ANIMALS, lettered=True, opposites=["lighter"]) == choice


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("575 ÷ 7 = 82 remainder 1.\n\nSunday + 1 day = Monday\n\n**B) Monday**", "Monday"),
        ("Friday + 3 days, so it is **Monday**.", "Monday"),
        ("Friday\n\nWait, 575 mod 7 = 1.\n\nMonday", "Monday"),
        ("Friday\n\nLet me check: that is one day after Sunday, which makes it Monday.", None),
        ("Today is Friday. Three days on, the week begins.", None),
        ("**Friday** + 3 days = Monday", None),
    ],
)
def test_parse_choice_in_a_reply_with_calculations(reply, choice):
    assert parse_choice(reply, ("Friday", "Monday"), lettered=True) == choice


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("Yes", "yes"),
        ("**No.** A cat is a mammal.", "no"),
        ("The total is $40. Answer: yes", "yes"),
        ("Yes and no.", None),
        ("No one knows.", None),
        ("No problem! Yes.", "yes"),
        ("Yes, there is no shipping fee.", "yes"),
        ("No, it's actually an insect.", "no"),
        ("$12 + $30 = $42, which is over $40.\n\n**Yes**", "yes"),
        ("No.\n\nLet me add that up: 12 + 30 = 42, so the order does qualify.", None),
        ("No-brainer: it is.", None),
        ("Yes\nNo", None),
    ],
)
def test_parse_choice_for_yes_no_questions(reply, choice):
    assert parse_choice(reply, ("yes", "no")) == choice


def test_parse_choice_rejects_a_letter_followed_by_an_unknown_option():
    assert parse_choice("A) a guitar", ("a carp", "a violin"), lettered=True) is None
    assert parse_choice("A) carp", ("a carp", "a violin"), lettered=True) == "a carp"
