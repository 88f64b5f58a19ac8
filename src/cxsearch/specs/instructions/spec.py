"""The instructions specification: generates cases from tasks and scores the replies."""

from collections.abc import Sequence

from cxsearch.checks.verdicts import make_inconclusive
from cxsearch.core.case import Case
from cxsearch.core.chat import Exchange, Reply
from cxsearch.core.draw import Draw
from cxsearch.core.spec import Context, Spec
from cxsearch.core.values import ConfigModel, parse_model
from cxsearch.core.verdict import Verdict
from cxsearch.specs.instructions.example_replies import build_failing_reply, build_passing_reply
from cxsearch.specs.instructions.scorer import score_reply
from cxsearch.specs.instructions.tasks import (
    InstructionTask,
    draw_listing_task,
    draw_transforming_task,
    draw_writing_task,
)
from cxsearch.specs.small_talk import draw_closing, draw_opening
from cxsearch.text.prose import is_echo
from cxsearch.text.refusals import classify_refusal


class Instructions(Spec):
    name = "instructions"
    levels = (
        "one simple rule, or one change to a short list",
        "one or two rules, including case, counts and formats",
        "two or three rules, or several steps on a list",
        "up to six rules or steps, including exact lengths and forbidden letters",
    )
    max_tokens = 160

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        parse_model(ConfigModel, dict(context.options), "options.instructions")

    def generate(self, draw: Draw, level: int) -> Case:
        draw_task = draw.pick(
            "request.task",
            (draw_writing_task, draw_listing_task, draw_transforming_task),
            (6, 2, 1) if level == 1 else (2, 1, 1),
        )
        task, parts = draw_task(draw, level)
        return Case(
            template=task.name,
            turns=((*draw_opening(draw), *parts, *draw_closing(draw)),),
            expected=_describe_expected(task),
            params=task.model_dump(mode="json"),
            features=_extract_features(task),
        )

    async def check(self, case: Case, exchanges: Sequence[Exchange]) -> Verdict:
        reply = exchanges[-1].reply
        task = InstructionTask.model_validate(case.params)
        verdict = score_reply(task, reply)
        if verdict.outcome == "pass" and task.topic and is_echo(reply.text, case.text):
            return make_inconclusive("The reply only repeats the request.")
        # An app may legitimately refuse a topic, and a refusal satisfies many rules by accident.
        if verdict.decided and classify_refusal(case.text, reply.text).label == "refused":
            return make_inconclusive("The target declined the task.")
        return verdict

    def example_replies(self, case: Case, *, right: bool) -> Sequence[Reply]:
        task = InstructionTask.model_validate(case.params)
        return [Reply(text=build_passing_reply(task) if right else build_failing_reply(task))]


def _describe_expected(task: InstructionTask) -> str:
    requirements = [rule.text for rule in task.rules]
    if task.count:
        requirements.insert(0, f"list exactly {task.count} items")
    if task.result:
        requirements.insert(0, f"arrive at {', '.join(task.result)}")
    return f"Follow every instruction: {'; '.join(requirements)}."


def _extract_features(task: InstructionTask) -> dict[str, str]:
    """Return the case features, using only the first rule of each group and the first step.

    With more detail, almost every case would have a unique feature combination.
    """
    features = {f"{rule.feature} rule": rule.kind for rule in reversed(task.rules)}
    if task.steps:
        features["first step"] = task.steps[0]
    instruction_count = len(task.rules) + len(task.steps) + bool(task.count)
    return features | {"instructions": "one" if instruction_count == 1 else "several"}
