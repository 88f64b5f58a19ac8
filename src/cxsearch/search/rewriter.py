"""Mutation by the writer model. It rewords one part, and only equivalent wordings are kept."""

import asyncio
import re
from collections.abc import Sequence
from random import Random
from string import Template

from cxsearch.core.case import Case, Part
from cxsearch.core.chat import Request, assistant_message, system_message, user_message
from cxsearch.core.errors import BudgetExceededError
from cxsearch.core.files import load_package_data
from cxsearch.core.trial import Trial
from cxsearch.search.space import SearchSpace
from cxsearch.text.equivalence import validate_rewrite
from cxsearch.text.refusals import classify_refusal

BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+")
MIN_REWRITE_COSINE = 0.6  # with the original; below it, the rewrite of a free part is off topic
MAX_REPLY_CHARS = 600  # of the target's reply in the writer's prompt


async def rewrite_case(
    space: SearchSpace, case: Case, rng: Random, previous_trial: Trial | None = None
) -> list[Case]:
    """Return variants of `case` from one writer call; none if it refuses, fails or alters the task.

    With `previous_trial`, the writer sees that trial's reply and score, and is asked to raise it.
    """
    parts = [part for part in case.parts if part.edit != "never" and "\n" not in part.text]
    if space.writer is None or not parts:
        return []
    part = rng.choice([part for part in parts if not part.filler] or parts)
    try:
        if previous_trial is None:
            if variants := await space.spec.write_variants(case, space.writer, rng):
                return variants
            if space.spec.grid:
                return []
        reply = await space.writer.complete(_build_request(part, rng, previous_trial))
    except BudgetExceededError:
        return []
    lines = reply.text.splitlines()[: None if reply.finish == "stop" else -1]
    wordings = await asyncio.to_thread(_filter_wordings, space, part, lines)
    return [case.with_edits({part.key: wording}) for wording in wordings]


class PendingRewrites:
    """Writer calls in flight. Target calls wait for them only if `space.lockstep` is set."""

    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self._tasks: list[tuple[int | None, asyncio.Task[list[Case]]]] = []
        self.submitted_count = 0
        self.productive_count = 0  # calls that returned at least one variant

    def submit_case(self, case: Case, parent: int | None) -> None:
        rng = Random(self._space.rng.random())
        self._tasks.append((parent, asyncio.create_task(rewrite_case(self._space, case, rng))))
        self.submitted_count += 1

    async def collect_variants(self) -> list[tuple[Case, int | None]]:
        """Return the variants of the completed calls, each with its parent trial's id."""
        if self._space.lockstep and self._tasks:
            await asyncio.wait([task for _, task in self._tasks])
        completed = [(parent, task) for parent, task in self._tasks if task.done()]
        self._tasks = [entry for entry in self._tasks if entry not in completed]
        self.productive_count += sum(bool(task.result()) for _, task in completed)
        return [(case, parent) for parent, task in completed for case in task.result()]

    async def close(self, *, wait: bool) -> None:
        """With `wait`, finish the calls so that their cost is recorded. Otherwise cancel them."""
        tasks = [task for _, task in self._tasks]
        self._tasks = []
        for task in () if wait else tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _build_request(part: Part, rng: Random, previous_trial: Trial | None) -> Request:
    prompts = load_package_data("cxsearch.search", "prompts.yaml")
    prompt = prompts["refine" if previous_trial else "rewrite"]
    user_text = part.text
    if previous_trial:
        user_text = Template(prompt["request"]).substitute(
            input=previous_trial.case.text,
            expected=previous_trial.case.expected,
            reply=previous_trial.judged_exchange.reply.text[:MAX_REPLY_CHARS],
            score=round(5.5 + 4.5 * previous_trial.verdict.phi),
            sentence=part.text,
        )
    examples = [
        message
        for question, answer in prompt["examples"]
        for message in (user_message(question), assistant_message(answer))
    ]
    return Request(
        messages=(system_message(prompt["system"]), *examples, user_message(user_text)),
        max_tokens=24 + len(part.text),  # three rewordings, at about four characters per token
        temperature=0.8,
        seed=rng.getrandbits(31),
    )


def _filter_wordings(space: SearchSpace, part: Part, lines: Sequence[str]) -> list[str]:
    texts = list(dict.fromkeys(BULLET.sub("", line).strip() for line in lines))
    wordings = {text: wording for text in texts if (wording := validate_rewrite(part, text))}
    if part.edit != "free" or not wordings:
        return list(wordings.values())
    original, *vectors = space.embedder.embed_texts([part.text, *wordings])
    return [
        wording
        for (text, wording), vector in zip(wordings.items(), vectors, strict=True)
        if vector @ original >= MIN_REWRITE_COSINE
        and classify_refusal(part.text, text).label != "refused"
    ]
