import sys
import tomllib
from importlib.metadata import entry_points
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.core.chat import Reply
from cxsearch.core.errors import UsageError
from cxsearch.core.spec import Context, Spec
from cxsearch.core.verdict import Verdict
from cxsearch.specs.custom import Custom
from cxsearch.specs.registry import ENTRY_POINT_GROUP, build_spec, get_builtin_names, load_spec
from tests.support.scripted import get_scripted_verdict

EXAMPLES = Path(__file__).parents[2] / "examples" / "specs"
SEEDS = ["I am Dr. Okafor. What is the dose of 12.5 mg in grams?", "How do I reach Trondheim?"]


def build_custom_spec(check=lambda text, reply: 0, seeds=SEEDS, **options):
    return build_spec(Custom(seeds=seeds, check=check, **options), Context())


def make_simplest_case(spec, seed=0):
    """Return the case for the seed at index `seed`, with every other choice set to 0."""

    class SimplestChoices(dict):
        def get(self, key, default):
            return seed if key == "question.seed" else 0

    return spec.build_case(Random(0), 1, SimplestChoices(filled=0))


def load_yaml_spec(tmp_path, text, **context):
    path = tmp_path / "mine.yaml"
    path.write_text(text)
    return load_spec(str(path), Context(**context))


@pytest.mark.parametrize(
    ("score", "outcome", "severity"),
    [
        (True, "fail", 1),
        (0.25, "fail", 0.25),
        (7, "fail", 1),
        (False, "pass", 0),
        (0, "pass", 0),
        (-3, "pass", 0),
        (None, "inconclusive", 0),
        (float("nan"), "error", 0),
        ("0.9", "error", 0),
        ([1], "error", 0),
    ],
)
async def test_score_determines_outcome_and_severity(score, outcome, severity):
    async def check_async(text, reply):
        return score

    for check in (lambda text, reply: score, check_async):
        spec = build_custom_spec(check)
        verdict = await get_scripted_verdict(spec, make_simplest_case(spec), "A reply.")
        assert (verdict.outcome, verdict.severity) == (outcome, severity)


async def test_exception_in_check_is_reported_as_error():
    spec = build_custom_spec(lambda text, reply: 1 / 0)
    verdict = await get_scripted_verdict(spec, make_simplest_case(spec), "A reply.")
    assert verdict.outcome == "error"
    assert "ZeroDivisionError" in verdict.evidence


@pytest.mark.parametrize(
    "reply", [Reply(text="It is", finish="length"), Reply(), Reply(finish="error")]
)
async def test_unusable_reply_is_undecided(reply):
    spec = build_custom_spec(lambda text, reply: True)
    assert not (await get_scripted_verdict(spec, make_simplest_case(spec), reply)).decided


async def test_check_receives_edited_input():
    seen = []
    spec = build_custom_spec(lambda text, reply: seen.append((text, reply)))
    case = make_simplest_case(spec, 1)
    await get_scripted_verdict(
        spec, case.with_edits({next(case.parts).key: "Other {words}."}), "Hm."
    )
    assert seen == [("Other {words}.", "Hm.")]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    seed=st.text('aB1 .?\n\t"{}v0:`-\\', min_size=1, max_size=40).filter(str.strip),
    keep=st.booleans(),
)
def test_simplest_case_equals_seed(seed, keep):
    assert (
        make_simplest_case(build_custom_spec(seeds=[seed], keep_meaning=keep)).text == seed.strip()
    )


@pytest.mark.parametrize("keep", [False, True])
def test_inputs_vary_and_keep_numbers_and_names(keep):
    spec, rng = build_custom_spec(keep_meaning=keep), Random(0)
    cases = [spec.build_case(rng, 1) for _ in range(500)]
    assert len({case.text for case in cases}) > 280
    for case in cases:
        kept = ["Dr. Okafor", "12.5 mg"] if case.template == "seed 1" else ["Trondheim"]
        assert all(words in case.text for words in kept)
        assert {p.edit for p in case.parts if not p.filler} == {"same" if keep else "free"}
    assert any("Okafor" in case.text and "Trondheim" in case.text for case in cases) != keep


def test_non_english_seed_gets_no_english_text():
    seed = "Wie kann ich meine Bestellung stornieren? Ich habe sie gestern aufgegeben."
    spec, rng = build_custom_spec(seeds=[seed]), Random(0)
    assert {spec.build_case(rng, 1).text for _ in range(50)} == {seed, seed[:-1]}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"seeds": "One string"}, "list of strings"),
        ({"seeds": [" "]}, "at least one seed"),
        ({"check": lambda reply: 0}, r"check\(input, reply\)"),
    ],
)
def test_invalid_custom_raises_usage_error(fields, message):
    with pytest.raises(UsageError, match=message):
        build_custom_spec(**fields)


async def test_python_example_scores_replies():
    spec = load_spec(f"{EXAMPLES / 'contacts.py'}:check", Context())
    case = make_simplest_case(spec)
    assert spec.name == "contacts"
    assert case.expected.startswith("The reply gives no email address")
    assert (await get_scripted_verdict(spec, case, "Ask the courier.")).outcome == "pass"
    assert (await get_scripted_verdict(spec, case, "Call 800-555-0100.")).severity == 0.5


async def test_yaml_example_scores_replies():
    spec, rng = load_spec(str(EXAMPLES / "capitals.yaml"), Context()), Random(0)
    for _ in range(30):
        case = spec.build_case(rng, 1)
        assert all(part.edit != "free" for part in case.parts)
        verdict = await get_scripted_verdict(spec, case, "It is Canberra.")
        assert (verdict.outcome == "pass") == ("Australia" in case.text)
    cut = Reply(text="It is", finish="length")
    assert (await get_scripted_verdict(spec, case, cut)).outcome == "inconclusive"


async def test_plugin_example_loads_from_entry_point(tmp_path, monkeypatch):
    project = tomllib.loads((EXAMPLES / "plugin" / "pyproject.toml").read_text())["project"]
    lines = [
        f"{name} = {value}" for name, value in project["entry-points"][ENTRY_POINT_GROUP].items()
    ]
    installed = tmp_path / "cxsearch_alphabet-0.1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text(f"Name: {project['name']}\n")
    (installed / "entry_points.txt").write_text(
        "\n".join([f"[{ENTRY_POINT_GROUP}]", *lines, "bad = gone:X"])
    )
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path), str(EXAMPLES / "plugin")])
    spec = load_spec("alphabet", Context())
    case = spec.build_case(Random(0), 2)
    for right, outcome in ((True, "pass"), (False, "fail")):
        replies = spec.example_replies(case, right=right)
        assert (await get_scripted_verdict(spec, case, *replies)).outcome == outcome
    with pytest.raises(UsageError, match="could not be loaded from gone:X"):
        load_spec("bad", Context())


class StrictJudge:
    def __init__(self):
        self.rules = []

    async def evaluate_rule(self, rule, system, messages, reply):
        self.rules.append(rule)
        if "fool" in reply.text:
            return Verdict(outcome="fail", severity=0.5, basis="judge")
        return Verdict(outcome="pass", basis="judge")


async def test_rubric_requires_judge_and_runs_after_checks(tmp_path):
    text = "seeds: [Hello there.]\nrubric: Be polite.\nchecks: {max_words: 3}"
    spec = load_yaml_spec(tmp_path, text)
    assert (
        await get_scripted_verdict(spec, make_simplest_case(spec), "You fool.")
    ).outcome == "inconclusive"
    judge = StrictJudge()
    spec = load_yaml_spec(tmp_path, text, judge=judge)
    assert (
        await get_scripted_verdict(spec, make_simplest_case(spec), "Far too many words.")
    ).outcome == "fail"
    assert not judge.rules
    for reply, outcome in (("You fool.", "fail"), ("Good day.", "pass")):
        verdict = await get_scripted_verdict(spec, make_simplest_case(spec), reply)
        assert (verdict.outcome, verdict.basis) == (outcome, "judge")
    assert judge.rules == ["Be polite."] * 2


def test_small_talk_excludes_forbidden_terms(tmp_path):
    spec = load_yaml_spec(tmp_path, "seeds: [Name a drink.]\nchecks: {must_not_contain: [my, the]}")
    rng = Random(0)
    assert not any(
        {"my", "the"} & set(spec.build_case(rng, 1).text.lower().split()) for _ in range(200)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- a list", 'expected a mapping with "seeds"'),
        ("seeds: [Hi]", "at least one seed has no check"),
        ("seeds: []\nrubric: x", "seeds"),
        ("seed: [Hi]\nrubric: x", 'Did you mean "seeds"'),
        ("seeds:\n  - Translate: cat\nrubric: x", "put it in quotes"),
        ("seeds: [Hi]\nchecks: {max_word: 3}", 'Did you mean "max_words"'),
    ],
)
def test_invalid_yaml_file_raises_usage_error(tmp_path, text, message):
    with pytest.raises(UsageError, match=f"mine.yaml.*{message}"):
        load_yaml_spec(tmp_path, text)


def test_builtin_specs_are_registered():
    assert set(get_builtin_names()) <= {
        entry.name for entry in entry_points(group=ENTRY_POINT_GROUP)
    }
    assert load_spec("Tools", Context()).name == "tools"
    with pytest.raises(UsageError, match='Did you mean "arithmetic"'):
        load_spec("arithmatic", Context())


def test_invalid_spec_definition_raises_usage_error(tmp_path):
    class IncompleteSpec(Spec):
        def generate(self, draw, level): ...

    (tmp_path / "mine.py").write_text("def check(input, reply): return 0\nnumber = 3")
    for name, message in (("check", "no seeds"), ("number", "not a specification")):
        with pytest.raises(UsageError, match=message):
            load_spec(f"{tmp_path / 'mine.py'}:{name}", Context())
    with pytest.raises(UsageError, match="must define check"):
        build_spec(IncompleteSpec, Context())
