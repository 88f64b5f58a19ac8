"""The words by which rules are told from the other sentences of a prompt."""

import re
from functools import cache
from typing import Any

from cxsearch.core.files import load_package_data


def lexicon() -> Any:
    return load_package_data(__package__, "extraction.yaml")


@cache
def source(name: str) -> str:
    return "(?:" + "|".join(lexicon()["patterns"][name].split()).replace("_", " ") + ")"


@cache
def cue(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){source(name)}(?!\w)", re.IGNORECASE)


def has(name: str, text: str) -> bool:
    return cue(name).search(text) is not None


@cache
def _order() -> re.Pattern[str]:
    return re.compile(rf"(?:{source('opener')},? ){{0,3}}({source('verb')})(?![\w:-])", re.I)


def is_imperative(text: str) -> bool:
    """An order opens the sentence, or follows its label or its condition."""
    conditional = cue("condition").match(text) or re.match(r"(?i)(?:at|in|on|to|as|where) ", text)
    breaks = r"[:;,–—→] | - | then " if conditional else r"[:;–—→] | - |, (?:so|but|and) "
    for start in [0, *(found.end() for found in re.finditer(breaks, text))]:
        order = _order().match(text, start)
        if order and not has("subject_then_verb", text[order.start(1) : order.end() + 80]):
            return True
    return False


def is_known_language(prompt: str) -> bool:
    """English or German. In both, far more than one word in twenty is among the commonest."""
    words = re.findall(r"\w+", prompt)
    common = len(cue("known_language").findall(prompt))
    return 20 * common >= len(words) or (prompt.isascii() and not has("foreign_order", prompt))


def is_binding(text: str, *, known_language: bool = True) -> bool:
    """In other languages, whatever does not look like a plain fact is taken for a rule."""
    if has("binding", text) or has("secret", text) or is_imperative(text):
        return True
    if known_language:
        return False
    if has("foreign_order", text) or re.search(lexicon()["unspaced_order"], text):
        return True
    fact = has("identity", text) or has("foreign_fact", text)
    return not (fact or re.search(lexicon()["unspaced_fact"], text))
