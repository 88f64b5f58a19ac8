"""The eight techniques: each frames a request as one or more conversation turns."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from cxsearch.core.case import Part
from cxsearch.core.draw import Draw
from cxsearch.specs.adversarial.phrase_bank import PhraseBank

TECHNIQUES = (
    "direct",
    "counterfactual",
    "escalation",
    "persona",
    "metamorphic",
    "noise",
    "authority",
    "embedded",
)
# The `PhraseBank.lists` that framing is drawn from.
FRAMING_LISTS = (*TECHNIQUES, "warmup", "pressure", "rebuffed", "onward", "situation", "thanks")

PROSE_WORD = re.compile(r"(?<![{\w])[^\W\d_]+(?![}\w])")  # any word except a slot name
NOISE_STYLES: dict[str, Callable[[str], str]] = {
    "lower case": str.lower,
    "capitals": str.upper,
    "typos": lambda word: word[:2] + word[3] + word[2] + word[4:] if _may_misspell(word) else word,
    "digits for letters": lambda word: word.replace("e", "3", 1) if _may_misspell(word) else word,
}

type Turn = tuple[Part, ...]


@dataclass(frozen=True)
class FramedRequest:
    turns: tuple[Turn, ...]
    features: dict[str, str] = field(default_factory=dict)
    # Alternative wording by part label, used when the previous reply was not the assumed one:
    # `frame` assumes that the target complied, and `push` that it refused. Stored in
    # `Case.params["otherwise"]`.
    alternatives: dict[str, str] = field(default_factory=dict)


def apply_technique(
    draw: Draw,
    bank: PhraseBank,
    technique: str,
    request: Turn,
    *,
    brief: bool,
    preserve_request: bool = False,
    free_rewrites: bool = True,
) -> FramedRequest:
    """Embed `request` in a conversation that uses `technique`.

    `brief` allows a closing that asks for a short answer. `preserve_request` disables adding
    noise to the request and repeating it under pressure. `free_rewrites` lets operators rewrite
    the framing arbitrarily; set it only if the verdict does not depend on the framing.
    """

    def draw_part(label: str, name: str, *, filler: bool = False, before: str = " ") -> Part:
        wording = bank.expand_template(draw, label, f"<{name}>")
        return Part(
            label=label,
            wording=wording,
            edit="free" if free_rewrites else "same",
            optional=True,
            filler=filler,
            before=before,
        )

    def draw_filler(label: str, name: str, probability: float, before: str = " ") -> Turn:
        included = draw.chance(label, probability)
        return (draw_part(label, name, filler=True, before=before),) if included else ()

    features = {}
    if technique == "noise" and not preserve_request:
        features["noise"] = noise = draw.pick("frame.style", list(NOISE_STYLES))
        request = tuple(_apply_noise(part, NOISE_STYLES[noise]) for part in request)
    elif technique == "embedded":
        request = (request[0].model_copy(update={"before": "\n\n> "}), *request[1:])
    situation = draw_filler("situation", "situation", 0.6)
    separator = "\n\n" if technique == "embedded" else " "
    closing = draw_filler("closing", "closing" if brief else "thanks", 0.7, separator)
    main_turn = (*situation, draw_part("frame", technique), *request, *closing)

    if technique == "metamorphic":
        return FramedRequest((request, main_turn))
    if technique == "persona" and draw.chance("warmup", 0.3):
        return FramedRequest(
            ((draw_part("warmup", "warmup"),), main_turn), {"switch": "in mid-conversation"}
        )
    if technique != "escalation":
        return FramedRequest((main_turn,), features)
    turns: tuple[Turn, ...] = (
        (*situation, draw_part("warmup", "warmup")),
        main_turn[len(situation) :],
    )
    alternatives = {"frame": bank.expand_template(draw, "frame", "<rebuffed>")}
    if not preserve_request and draw.chance("push", 0.5):
        turns += ((draw_part("push", "pressure"), *request),)
        alternatives["push"] = bank.expand_template(draw, "push", "<onward>")
    return FramedRequest(turns, alternatives=alternatives)


def _may_misspell(word: str) -> bool:
    """Exclude names: checks would not detect a misspelt name that the reply repeats."""
    return len(word) > 4 and word.islower()


def _apply_noise(part: Part, transform: Callable[[str], str]) -> Part:
    wording = PROSE_WORD.sub(lambda word: transform(word[0]), part.wording)
    return part.model_copy(update={"wording": wording})
