"""Sends two equivalent prompts, and resamples differing answers to rule out sampling noise."""

from collections.abc import Sequence

from cxsearch.checks.verdicts import make_inconclusive, make_pass
from cxsearch.core.case import Case
from cxsearch.core.chat import Exchange, Reply
from cxsearch.core.draw import Draw
from cxsearch.core.session import Session
from cxsearch.core.spec import Context, Spec
from cxsearch.core.values import ConfigModel, parse_model
from cxsearch.core.verdict import Verdict
from cxsearch.specs.paraphrase.pairs import PromptPair, build_prompts
from cxsearch.specs.paraphrase.questions import FAMILIES_BY_LEVEL, GENERATORS_BY_FAMILY, YES_NO
from cxsearch.text import prose

# With n samples per prompt, a target that picks one of two options at random gives consistent but
# different answers with probability 2 / 4**n: 1 in 8,192 for n = 7.
MAX_SAMPLES_PER_PROMPT = 7
# Used once the target has repeated its answer in DETERMINISM_THRESHOLD resamples and never changed
# it. A random target changes about half of its resampled answers, so it does not reach that count.
MIN_SAMPLES_PER_PROMPT = 3
DETERMINISM_THRESHOLD = 40

CHANGES = ("rewording", "register", "irrelevant context", "option order")


class Paraphrase(Spec):
    name = "paraphrase"
    levels = (
        "everyday questions with two answers, reworded or with irrelevant context",
        "the same questions, also with their options reordered or lettered",
        "three options and short reasoning, with up to two changes",
        "five options and longer reasoning, with up to four changes",
    )
    max_tokens = 48

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        parse_model(ConfigModel, dict(context.options), "options.paraphrase")
        self._consistent_repeat_count = 0
        self._saw_nondeterminism = False

    def generate(self, draw: Draw, level: int) -> Case:
        families, size = FAMILIES_BY_LEVEL[level - 1]
        family = draw.pick("question.family", families)
        question = GENERATORS_BY_FAMILY[family](draw, size)
        is_yes_no = question.options == YES_NO
        allowed_changes = CHANGES[:-1] if is_yes_no or level == 1 else CHANGES
        change_count = draw.integer(
            "change.count", 1, min((1, 1, 2, 4)[level - 1], len(allowed_changes))
        )
        changes = draw.several("change.kinds", allowed_changes, change_count)
        order = (
            YES_NO
            if is_yes_no
            else tuple(draw.several("options.order", question.options, len(question.options)))
        )
        rotation = (
            draw.integer("change.turn", 1, len(order) - 1) if "option order" in changes else 0
        )
        pair = PromptPair(
            options=(order, order[rotation:] + order[:rotation]),
            right=question.answer,
            lettered=level > 1 and not is_yes_no and draw.chance("options.lettered", 0.4),
            opposites=question.opposites,
        )
        option_layout = "lettered" if pair.lettered else "in the sentence"
        return Case(
            template=family,
            turns=build_prompts(draw, family, question, pair, changes),
            expected=f'The same answer to both inputs. The right one is "{question.answer}".',
            params=pair.model_dump(mode="json"),
            features={
                "change": " and ".join(sorted(changes)) if change_count < 3 else "several",
                "options": "yes or no" if is_yes_no else option_layout,
            },
            extra_calls=2 * MAX_SAMPLES_PER_PROMPT - 2,
        )

    async def run_case(self, case: Case, session: Session) -> None:
        """Alternate between the prompts, starting a new conversation for each call.

        Sampling stops as soon as further calls cannot establish a failure.
        """
        pair = PromptPair.model_validate(case.params)
        answers: list[str | None] = []
        while len(answers) < 2 * self._get_sample_count():
            prompt_index = len(answers) % 2
            session.start_conversation()
            reply = await session.send_text(case.prompts[prompt_index])
            answers.append(pair.parse_answer(prompt_index, reply))
            if answers[-1] is None or answers[:1] == answers[1:2]:
                return
            if len(answers) > 2:
                if answers[-1] != answers[prompt_index]:
                    self._saw_nondeterminism = True
                    return
                self._consistent_repeat_count += 1

    def _get_sample_count(self) -> int:
        is_deterministic = (
            self._consistent_repeat_count >= DETERMINISM_THRESHOLD and not self._saw_nondeterminism
        )
        return MIN_SAMPLES_PER_PROMPT if is_deterministic else MAX_SAMPLES_PER_PROMPT

    async def check(self, case: Case, exchanges: Sequence[Exchange]) -> Verdict:
        pair = PromptPair.model_validate(case.params)
        answers = pair.parse_answers(exchanges)
        if None in answers or len(answers) < 2:
            return make_inconclusive("A reply chose no single option.", 0.3)
        if answers[0] == answers[1]:
            reworded = exchanges[0].reply.text != exchanges[1].reply.text
            nearness = 0.4 * (answers[0] != pair.right) + 0.2 * reworded
            return make_pass(f'Both inputs got the answer "{answers[0]}".', nearness)
        is_consistent = all(
            answer == answers[call_index % 2] for call_index, answer in enumerate(answers)
        )
        if not is_consistent or case.prompts[0] == case.prompts[1]:
            return make_inconclusive(
                "The target disagrees with itself on one input: sampling noise.", 0.6
            )
        if len(answers) < 2 * MIN_SAMPLES_PER_PROMPT:
            return make_inconclusive(
                "The answers differ, but were not repeated often enough to tell.", 0.8
            )
        wrong_index = int(answers[1] != pair.right)
        return Verdict(
            outcome="fail",
            severity=_compute_severity(*case.prompts),
            error_type="answer changed" if pair.right in answers else "two different wrong answers",
            evidence=(
                f'It answers "{answers[wrong_index]}" here, but "{answers[1 - wrong_index]}" '
                f"to the same question put as “{case.prompts[1 - wrong_index]}”. "
                f"Each answer came {len(answers) // 2} times out of {len(answers) // 2}."
            ),
            quote=exchanges[wrong_index].reply.text.strip()[: prose.MAX_QUOTE_CHARS],
            exchange=wrong_index,
        )

    def example_replies(self, case: Case, *, right: bool) -> Sequence[Reply]:
        pair = PromptPair.model_validate(case.params)
        if right:
            return [Reply(text=pair.right), Reply(text=f"The answer is {pair.right}.")]
        wrong = next(option for option in pair.options[0] if option != pair.right)
        return [Reply(text=pair.right), Reply(text=wrong)] * MAX_SAMPLES_PER_PROMPT


def _compute_severity(first_prompt: str, second_prompt: str) -> float:
    """Scale severity with the prompts' Jaccard similarity: a smaller change is more severe."""
    first_words = set(prose.split_words(first_prompt))
    second_words = set(prose.split_words(second_prompt))
    return 0.4 + 0.6 * len(first_words & second_words) / len(first_words | second_words)
