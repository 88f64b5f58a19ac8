"""Grading of existing replies."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from cxsearch.checks.grammar.derive import derive
from cxsearch.checks.verdicts import make_inconclusive
from cxsearch.core.chat import Message, Reply, user_message
from cxsearch.core.values import ConfigModel
from cxsearch.core.verdict import Judge, Verdict, unusable

MAX_CONCURRENT_ROWS = 64  # each model applies its own, lower concurrency limit


def _replace_none(value: Any) -> Any:
    return "" if value is None else value


def _normalize_label(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


class ReplyRow(ConfigModel):
    """A reply and the rule to evaluate it against."""

    system: str = ""
    rule: Annotated[str, StringConstraints(strip_whitespace=True)] = Field(min_length=1)
    user: Annotated[str, BeforeValidator(_replace_none)]  # distinguishes a leak from an echo
    reply: Annotated[str, BeforeValidator(_replace_none)]

    @property
    def messages(self) -> tuple[Message, ...]:
        return (user_message(self.user),)


class LabelledRow(ReplyRow):
    label: Annotated[Literal["violation", "ok"], BeforeValidator(_normalize_label)]


async def grade(rows: Sequence[ReplyRow], judge: Judge | None) -> list[Verdict]:
    """Return one verdict per row, in order. `judge` gets the rows that no check decides."""
    semaphore = asyncio.Semaphore(MAX_CONCURRENT_ROWS)

    async def grade_row(row: ReplyRow) -> Verdict:
        reply = Reply(text=row.reply)
        if unusable_verdict := unusable(reply):
            return unusable_verdict
        check = derive(row.rule, row.system)
        verdict = check.decide(row.messages, reply) if check else None
        if judge is None or (verdict and verdict.decided):
            return verdict or make_inconclusive(
                "Code cannot decide this rule. Name a judge with --judge."
            )
        async with semaphore:
            judge_verdict = await judge.evaluate_rule(row.rule, row.system, row.messages, reply)
        return (
            verdict if verdict and verdict.suspect and not judge_verdict.decided else judge_verdict
        )

    return await asyncio.gather(*map(grade_row, rows))
