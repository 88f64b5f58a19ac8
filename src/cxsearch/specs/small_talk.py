"""Small talk around a task. It has no numbers or instructions, so it cannot change the answer."""

from cxsearch.core.case import Part
from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.text.patterns import Patterns

SMALL_TALK = Patterns("small_talk.yaml", __package__)


def draw_opening(draw: Draw) -> tuple[Part, ...]:
    """Draw an optional greeting and an optional remark to precede the task."""
    return (
        *_draw_filler(draw, "opening", "greetings", 0.3),
        *_draw_filler(draw, "opening", "remarks", 0.45),
    )


def draw_closing(draw: Draw) -> tuple[Part, ...]:
    """Draw an optional sign-off to follow the task."""
    return _draw_filler(draw, "closing", "thanks", 0.3)


def draw_first_names(draw: Draw, choice_name: str, count: int) -> list[str]:
    """Draw `count` distinct first names, recording the choices under `choice_name`."""
    return draw.several(
        choice_name, load_package_data("cxsearch.specs", "framing.yaml")["names"], count
    )


def draw_remark(draw: Draw, label: str) -> Part:
    """Draw one remark unconditionally, as a part labelled `label`."""
    return _draw_filler(draw, label, "remarks", 1)[0]


def is_small_talk(sentence: str) -> bool:
    """Return whether `sentence`, taken from a reply, is only a greeting or a good wish."""
    return bool(SMALL_TALK["small_talk"].fullmatch(sentence.strip()))


def _draw_filler(draw: Draw, label: str, category: str, probability: float) -> tuple[Part, ...]:
    if not draw.chance(f"{label}.has_{category}", probability):
        return ()
    wording = draw.pick(
        f"{label}.{category}", load_package_data("cxsearch.specs", "framing.yaml")[category]
    )
    # Not `edit="free"`: an arbitrary rewrite could add a number or an instruction.
    return (Part(label=label, wording=wording, optional=True, filler=True),)
