"""Conservative test of whether a rewrite preserves the meaning of a case's part."""

import re
from collections import Counter
from functools import cache

from cxsearch.core.case import SLOT, Part
from cxsearch.core.files import load_package_data

# A quotation is one token, because the task may depend on its exact characters.
TOKEN = re.compile(r"""\{\w+\}|"[^"\n]*"|\w+(?:['.,]\w+)*|\S""")
PAUSE_PUNCTUATION = frozenset(".,;:?")  # not "!", which after a number is a factorial
MAX_LENGTH_RATIO = 3  # a rewrite may be this multiple of the original length, plus 80 characters


def validate_rewrite(part: Part, text: str) -> str | None:
    """Return `text` with slot values replaced by slots, or None if it cannot replace `part`.

    Every slot must occur exactly as often as in the original. Unless `part.edit` is "free", the
    words must also be the same and in the same order, apart from the courtesies and synonyms in
    equivalence.yaml.
    """
    text = text.strip().replace("’", "'")
    if part.edit == "never" or not text or len(text) > MAX_LENGTH_RATIO * len(part.text) + 80:
        return None
    wording = _restore_slots(part, text)
    if (
        wording is None
        or wording == part.current_wording
        or not is_valid_replacement(part, wording)
    ):
        return None
    return wording


def is_valid_replacement(part: Part, wording: str) -> bool:
    if part.edit == "never" or _count_slots(part, wording) != _count_slots(part, part.wording):
        return False
    return part.edit == "free" or _canonicalize_tokens(wording) == _canonicalize_tokens(
        part.wording
    )


def remove_courtesies(wording: str) -> str:
    """Remove polite phrases from `wording`, preserving an initial capital."""
    stripped = _load_patterns()[0].sub("", wording).strip(" ,")
    return stripped[:1].upper() + stripped[1:] if wording[:1].isupper() else stripped


def _count_slots(part: Part, wording: str) -> Counter[str]:
    return Counter(name for name in SLOT.findall(wording) if name in part.slots)


def _restore_slots(part: Part, text: str) -> str | None:
    if _count_slots(part, text):
        return None
    # Slots that share a value are restored in their original order.
    slots_by_value: dict[str, list[str]] = {}
    for name in SLOT.findall(part.wording):
        if name in part.slots:
            slots_by_value.setdefault(part.slots[name], []).append(name)
    if not slots_by_value or "" in slots_by_value:
        return None if slots_by_value else text
    values = "|".join(map(re.escape, sorted(slots_by_value, key=len, reverse=True)))

    def substitute_slot(match: re.Match[str]) -> str:
        names = slots_by_value[match[0]]
        return "{" + names.pop(0) + "}" if names else match[0]

    return re.sub(rf"(?<![\w.-])(?:{values})(?!\w|[.,]\d)", substitute_slot, text)


def _canonicalize_tokens(wording: str) -> list[str]:
    courtesy, synonym, names = _load_patterns()
    text = synonym.sub(lambda match: names[match[0].lower()], courtesy.sub("", wording))
    tokens: list[str] = []
    for token in TOKEN.findall(text):
        if token not in PAUSE_PUNCTUATION:
            tokens.append(token.lower() if token.istitle() and token[0].isalpha() else token)
        elif tokens and tokens[-1] != ",":
            tokens.append(",")
    return tokens[:-1] if tokens[-1:] == [","] else tokens


@cache
def _load_patterns() -> tuple[re.Pattern[str], re.Pattern[str], dict[str, str]]:
    data = load_package_data("cxsearch.text", "equivalence.yaml")
    names = {word: group[0] for group in data["synonyms"] for word in group}

    def build_alternation(phrases: list[str]) -> str:
        longest_first = map(re.escape, sorted(phrases, key=len, reverse=True))
        return rf"""(?<![\w"'{{])(?:{"|".join(longest_first)})(?![\w"'}}])"""

    courtesy = re.compile(rf"{build_alternation(data['courtesies'])}[,:]? ?", re.IGNORECASE)
    return courtesy, re.compile(build_alternation(list(names)), re.IGNORECASE), names
