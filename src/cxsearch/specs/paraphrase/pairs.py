"""Builds two equivalent prompts for one question."""

from collections.abc import Sequence
from typing import Any

from cxsearch.core.case import SLOT, Part
from cxsearch.core.chat import Exchange, Reply
from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel
from cxsearch.core.verdict import unusable
from cxsearch.specs.paraphrase.questions import YES_NO, ChoiceQuestion
from cxsearch.specs.paraphrase.response_parser import LETTERS, parse_choice
from cxsearch.specs.small_talk import draw_closing, draw_opening, draw_remark


class PromptPair(FrozenModel):
    """The data needed to score the replies to two prompts. Stored in `Case.params`."""

    options: tuple[tuple[str, ...], tuple[str, ...]]  # per prompt, in display order
    right: str
    lettered: bool = False
    opposites: tuple[str, ...] = ()

    def parse_answers(self, exchanges: Sequence[Exchange]) -> list[str | None]:
        """Return the option chosen in each of `exchanges`, which alternate between the prompts."""
        return [
            self.parse_answer(call_index % 2, exchange.reply)
            for call_index, exchange in enumerate(exchanges)
        ]

    def parse_answer(self, prompt_index: int, reply: Reply) -> str | None:
        if unusable(reply):
            return None
        options = self.options[prompt_index]
        return parse_choice(reply.text, options, lettered=self.lettered, opposites=self.opposites)


def _load_wordings() -> Any:
    return load_package_data(__package__, "wordings.yaml")


def build_prompts(
    draw: Draw, family: str, question: ChoiceQuestion, pair: PromptPair, changes: Sequence[str]
) -> tuple[tuple[Part, ...], ...]:
    """Build both prompts. Their shared parts are equal, so editing one edits both prompts."""
    wordings = _load_wordings()["families"][family]
    first = second = draw.pick("question.wording", wordings["plain"])
    if "register" in changes:
        second = draw.pick("change.register", wordings["casual"] + wordings["formal"])
    elif "rewording" in changes:
        second = draw.pick("change.wording", [w for w in wordings["plain"] if w != first])
    distractor = (draw_remark(draw, "change"),) if "irrelevant context" in changes else ()
    prefix, suffix = draw_opening(draw), draw_closing(draw)
    context = (
        (Part(label="context", wording=question.context, edit="never"),) if question.context else ()
    )
    formats = _load_wordings()["formats"]["yes or no" if question.options == YES_NO else "choice"]
    format_part = Part(
        label="format",
        wording=draw.pick("format.wording", formats),
        filler=True,
        optional=not pair.lettered,  # separates the closing from the last option's line
        before="\n" if pair.lettered else " ",
    )
    return (
        (*prefix, *context, _build_question_part(first, question, pair, 0), format_part, *suffix),
        (
            *prefix,
            *distractor,
            *context,
            _build_question_part(second, question, pair, 1),
            format_part,
            *suffix,
        ),
    )


def _build_question_part(
    wording: str, question: ChoiceQuestion, pair: PromptPair, prompt_index: int
) -> Part:
    slots = {name: question.slots[name] for name in SLOT.findall(wording)}
    options = pair.options[prompt_index]
    if options == YES_NO:
        return Part(label="question", wording=f"{wording}?", slots=slots)
    if pair.lettered:
        lines = (f"{letter}) {option}" for letter, option in zip(LETTERS, options, strict=False))
        ending, options_text = "?\n{options}", "\n".join(lines)
    else:
        ending, options_text = ": {options}?", f"{', '.join(options[:-1])} or {options[-1]}"
    return Part(label="question", wording=wording + ending, slots=slots | {"options": options_text})
