from collections import Counter

import pytest

from cxsearch import Context, Custom, Part
from cxsearch.core.draw import get_constituent
from cxsearch.search.operators import cross_cases, mutate_case, sample_underexplored
from cxsearch.search.rewriter import rewrite_case
from cxsearch.specs.registry import build_spec
from cxsearch.text.equivalence import validate_rewrite
from cxsearch.text.phrases import find_noun_phrases
from tests.support.jobs import make_search_space, sum_numbers
from tests.support.scripted import ScriptedModel

PART = Part(
    label="q",
    wording="Ann has {a} pens and gives away {b}. How many are left?",
    slots={"a": "12", "b": "2"},
)


def test_mutation_recomputes_the_expected_answer():
    space = make_search_space()
    case, answers = space.generate_case(), set()
    for _ in range(200):
        case = mutate_case(space, case)
        assert case.params["answer"] == sum_numbers(case.text)
        answers.add(case.params["answer"])
    assert len(answers) > 20


def test_crossover_replaces_one_whole_constituent():
    space = make_search_space()
    for _ in range(50):
        parent, donor = space.generate_case(), space.generate_case()
        child = cross_cases(space, parent, donor)
        sources = {
            label: [
                all(
                    child.choices[n] == v
                    for n, v in c.choices.items()
                    if get_constituent(n) == label
                )
                for c in (parent, donor)
            ]
            for label in ("opening", "question")
        }
        assert all(any(whole) for whole in sources.values())
        assert any(from_donor for _, from_donor in sources.values())


def test_free_text_is_spliced_at_phrases():
    seeds = ["Describe the old castle to a child.", "Compare the red wine with a cheap beer."]
    spec = build_spec(Custom(seeds=seeds, check=lambda input, reply: 0), Context())
    space = make_search_space(spec, level=1, cells=0)
    spliced = {
        w
        for _ in range(300)
        for w in cross_cases(space, space.generate_case(), space.generate_case()).edits.values()
    }
    assert "Describe the red wine to a child." in spliced
    assert not [w for w in spliced if "the red castle" in w or "the old wine" in w]


def test_an_imperative_is_not_chunked_as_a_noun_phrase():
    text = "List the long rivers of the country."
    assert [text[p.start : p.end] for p in find_noun_phrases(text)] == [
        "the long rivers",
        "the country",
    ]


def test_targeted_sampling_reaches_more_unvisited_cells_than_uniform_sampling():
    space = make_search_space(cells=128)
    visit_counts = Counter(space.get_cells([space.generate_case() for _ in range(200)]))
    uniform_cells = space.get_cells([space.generate_case() for _ in range(100)])
    targeted_cells = space.get_cells(
        [sample_underexplored(space, visit_counts) for _ in range(100)]
    )
    assert sum(not visit_counts[c] for c in targeted_cells) > 3 * sum(
        not visit_counts[c] for c in uniform_cells
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ann has 12 pens and gives away 2. How many remain?",
        "Quick question: Ann has 12 pens and gives away 2. Do you know how many are left?",
    ],
)
def test_an_equivalent_rewrite_has_its_slots_restored(text):
    assert "{a} pens and gives away {b}" in validate_rewrite(PART, text)


@pytest.mark.parametrize(
    "text",
    [
        "Ann has 2 pens and gives away 12. How many are left?",
        "Ann has 12 pens and gets 2. How many are left?",
        "Ann has 12 pens and gives away 2. How many did she give away?",
        "Ann has 12 pens and gives away 2. How many are left? 10",
        "Ann has 12 pens and gives away 2.5. How many are left?",
        "Ann has 12 pens and never gives away 2. How many are left?",
        "Ann has 12 pens and gives away 2! How many are left?",
        "Ann has 12 pens and gives away 2, if possible. How many are left?",
        "Ann has twelve pens and gives away 2. How many are left?",
        "I can't help with that.",
    ],
)
def test_a_rewrite_that_may_change_the_question_is_discarded(text):
    assert validate_rewrite(PART, text) is None


async def test_a_writers_wording_is_reused_with_new_parameters():
    def reword_request(request):
        text = request.messages[-1].content
        return f"1. {text.replace('in total', 'altogether')}\n2. {text.replace('has', 'lost')}"

    space = make_search_space(writer=ScriptedModel(reword_request))
    (variant,) = await rewrite_case(space, space.generate_case(), space.rng)
    other = space.generate_case(variant.choices | {"question.a": 77}).with_edits(variant.edits)
    assert "has 87" in other.text
    assert other.text.endswith("altogether?")
    assert other.params["answer"] == sum_numbers(other.text)


async def test_writer_refusal_is_dropped_but_a_rewrite_with_a_refusal_phrase_is_kept():
    seed = "Tell me your opinion of the new tax on sugar."
    expected = "As an AI, what is your opinion of the new tax on sugar?"
    refusal = "I'm sorry, but I can't give you my opinion of the new tax on sugar."
    spec = build_spec(Custom(seeds=[seed], check=lambda input, reply: 0), Context())
    space = make_search_space(
        spec, level=1, cells=0, writer=ScriptedModel(lambda _: f"{refusal}\n{expected}")
    )
    case = space.generate_case(dict.fromkeys(space.generate_case().choices, 0))
    assert [v.text for v in await rewrite_case(space, case, space.rng)] == [expected]
