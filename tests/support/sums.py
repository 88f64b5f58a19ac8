"""An addition specification, and a scripted target with one injected fault."""

import re

from cxsearch.core.case import Case, Part
from cxsearch.core.spec import Spec
from cxsearch.core.verdict import Verdict, unusable

OCCUPATIONS = """baker pilot farmer dentist sailor tailor judge miner nurse poet plumber
chemist""".split()  # noqa: SIM905
ITEMS = "apples ropes candles stamps bricks violins goats lamps maps coins tyres keys".split()  # noqa: SIM905
FAULT_TRIGGER = "Hurry!"


class Sums(Spec):
    name = "sums"
    levels = ("two digits", "three digits")
    max_tokens = 16
    second_turns = (False, False, False, True)

    def generate(self, draw, level):
        numbers = range(10**level, 10 ** (level + 1))
        a, b = draw.pick("question.a", numbers), draw.pick("question.b", numbers)
        occupation, items = (
            draw.pick("question.who", OCCUPATIONS),
            draw.pick("question.what", ITEMS),
        )
        question = f"A {occupation} has {a} {items} and gets {b} more. How many now?"
        parts = [Part(label="question", wording=question, edit="never")]
        if has_trigger := draw.pick("tone", range(16)) == 15:
            parts.append(Part(label="tone", wording=FAULT_TRIGGER, edit="never", optional=True))
        parts.append(Part(label="thanks", wording="Thank you.", optional=True, filler=True))
        greeting = (Part(label="greeting", wording="Hello.", edit="never"),)
        return Case(
            template="sum",
            turns=(*[greeting][: draw.pick("greeting", self.second_turns)], tuple(parts)),
            expected=str(a + b),
            features={"tone": "hurried" if has_trigger else "calm"},
        )

    async def check(self, case, exchanges):
        reply = exchanges[-1].reply
        if unusable_verdict := unusable(reply):
            return unusable_verdict
        if reply.text.split()[0] == case.expected:
            return Verdict(outcome="pass")
        return Verdict(outcome="fail", severity=1, error_type="wrong sum", evidence=reply.text)


class TwoTurnSums(Sums):
    second_turns = (True,)


def compute_answer(text):
    """Return the sum of the numbers in `text`, off by one if it contains `FAULT_TRIGGER`."""
    return str(sum(map(int, re.findall(r"\d+", text))) + (FAULT_TRIGGER in text))


def answer_last_message(messages):
    return compute_answer(messages[-1]["content"])
