"""End-to-end test helpers: a minimal specification, scripted targets and a CLI runner."""

import io
import re
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from random import Random
from unittest.mock import patch

import cxsearch
from cxsearch import Case, Context, Part, Reply, Spec, Verdict
from cxsearch.cli.main import main
from cxsearch.search.settings import SearchSettings
from cxsearch.search.space import SearchSpace
from cxsearch.search.voronoi import get_voronoi
from cxsearch.text.embedding import Embedder
from cxsearch.text.naturalness import BigramModel
from tests.support.scripted import make_transcript

ROOT = Path(__file__).parents[2]
ITEMS = """apples bolts candles drums eggs flags gloves hats irons jars kites lamps maps nails
oars pens quilts ropes socks tents""".split()  # noqa: SIM905
LOCATIONS = ["barn", "cellar", "garage", "kitchen", "library", "office", "school", "theatre"]
OPENINGS = ["", "Good morning to everyone at the help desk.", "I have been wondering for a while."]
EMBEDDER, REFERENCE_MODEL = Embedder(), BigramModel()


class WordProblemSpec(Spec):
    name = "sums"
    levels = ("one digit", "two digits", "three digits")

    def generate(self, draw, level):
        a, b = (draw.integer(f"question.{n}", 10 ** (level - 1), 10**level - 1) for n in "ab")
        items = draw.pick("question.things", ITEMS)
        location = draw.pick("question.place", LOCATIONS)
        verb = draw.pick("question.verb", ["adds", "brings", "finds"])
        opening = Part(
            label="opening", wording=draw.pick("opening", OPENINGS), optional=True, filler=True
        )
        question = Part(
            label="question",
            wording=f"The {location} has {{a}} {items}. Ann {verb} {{b}}. How many in total?",
            slots={"a": str(a), "b": str(b)},
        )
        return Case(
            template=verb,
            turns=((opening, question),),
            expected=f"Answer {a + b}.",
            params={"answer": a + b},
            features={"place": location},
        )

    async def check(self, case, exchanges):
        text = exchanges[-1].reply.text
        if not text.isdigit():
            return Verdict(outcome="inconclusive", evidence="No number.")
        if int(text) == case.params["answer"]:
            return Verdict(outcome="pass")
        return Verdict(outcome="fail", severity=0.8, error_type="wrong", quote=text)


class TwoTurnSpec(WordProblemSpec):
    name = "two turns"

    def generate(self, draw, level):
        case = super().generate(draw, level)
        repeat_request = Part(label="again", wording="Say it again.")
        return case.model_copy(update={"turns": (*case.turns, (repeat_request,))})


def sum_numbers(text):
    return sum(map(int, re.findall(r"\d+", text)))


def answer_correctly(messages):
    return str(sum_numbers(next(m["content"] for m in messages if m["role"] == "user")))


def fail_on_barn_keyword(messages):
    return "0" if "barn" in messages[-1]["content"] else answer_correctly(messages)


def run_sums(target, out, spec=WordProblemSpec, **settings):
    defaults = {"budget": 60, "level": 2, "cells": 32, "concurrency": 1, "strategy": "random"}
    return cxsearch.run(spec, target=target, out=out, **defaults | settings)


def make_search_space(spec=None, *, seed=0, level=2, cells=32, **fields):
    spec = spec or WordProblemSpec(Context())
    defaults = {"settings": SearchSettings(), "budget": 200}
    return SearchSpace(
        spec=spec,
        level=level,
        rng=Random(seed),
        embedder=EMBEDDER,
        reference=REFERENCE_MODEL,
        voronoi=None if spec.grid or not cells else get_voronoi(spec, level, EMBEDDER, cells),
        **defaults | fields,
    )


def make_trial_from_proposal(proposal, id_, severity=0.0, nearness=0.0):
    verdict = Verdict(outcome="fail" if severity else "pass", severity=severity, nearness=nearness)
    transcript = make_transcript(Reply(text="1"))
    return cxsearch.Trial(
        **dict(proposal),
        id=id_,
        transcript=transcript,
        verdicts=(verdict,),
        distinct=bool(severity),
    )


@dataclass
class CommandResult:
    code: int
    out: str
    err: str


def run_cli(*arguments):
    """Run the CLI in this process, and capture its exit code and output."""
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True), io.StringIO()
    argv = ["cxsearch", *map(str, arguments)]
    with patch.object(sys, "argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as exit_:
            return CommandResult(exit_.code or 0, out.buffer.getvalue().decode(), err.getvalue())
    raise AssertionError("main() returned without raising SystemExit")
