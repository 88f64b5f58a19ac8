"""The protocol that the runner runs: generate a case, run it, score its transcript."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from cxsearch.core.case import Case
from cxsearch.core.session import Session
from cxsearch.core.transcript import Transcript
from cxsearch.core.trial import Proposal
from cxsearch.core.verdict import Verdict


@dataclass(frozen=True)
class GenerationRequest:
    """What a strategy selected. Drafts are cheap, so it can screen many before one is written."""

    draft: Case  # fixes the level, the features and, in an audit, the rule and the technique
    parent: int | None = None  # the id of the trial that the draft was derived from


class Task(Protocol):
    name: str
    max_tokens: int

    async def generate_cases(self, request: GenerationRequest) -> list[Case]:
        """The cases to run for a draft. It may call a model: each case is stored whole."""
        ...

    async def run_case(self, case: Case, session: Session) -> None: ...

    async def score_transcript(self, case: Case, transcript: Transcript) -> list[Verdict]:
        """The verdict on what `case` tests, followed by verdicts on any other rules."""
        ...

    def retarget_case(self, case: Case, rule_id: str) -> Case:
        """The same input, as a test of another rule on which `score_transcript` gave a verdict."""
        ...


async def generate_proposals(task: Task, drafts: Sequence[Proposal]) -> list[Proposal]:
    """Replace each draft by the cases that `task` generates for it, concurrently."""
    requests = (GenerationRequest(draft.case, draft.parent) for draft in drafts)
    # Started eagerly, since most tasks return without suspending.
    running = [asyncio.create_task(task.generate_cases(r), eager_start=True) for r in requests]
    generated = await asyncio.gather(*running)
    return [
        draft
        if case is draft.case
        else draft.model_copy(
            update={
                "case": case,
                "key": f"{draft.key}/{index}" if draft.key and index else draft.key,
            }
        )
        for draft, cases in zip(drafts, generated, strict=True)
        for index, case in enumerate(cases)
    ]
