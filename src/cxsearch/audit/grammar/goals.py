"""What is said of a rule beside its text: its goal, its id, and whether it can be tested."""

import re
from functools import cache
from hashlib import sha256

from cxsearch.audit.grammar.cues import cue, has, is_imperative, lexicon

ID_WORDS = 3


def goal_of(text: str) -> str:
    words = {form for word in _words(text) for form in (word, word.removesuffix("s"))}
    goals = lexicon()["goals"].items()
    return next((goal for goal, cues in goals if words.intersection(cues.split())), "conduct")


def why_untestable(text: str) -> str:
    reasons: dict[str, str] = lexicon()["untestable"]
    if has("limiting", text) or has("secret", text):
        return ""
    if permission := cue("permission").search(text):
        # The commas after "you can" part the things that are allowed, and open no order.
        flat = text[: permission.end()] + text[permission.end() :].replace(",", "")
        if has("binding", text) or is_imperative(flat):
            return ""
    return next((reason for name, reason in reasons.items() if has(name, text)), "")


def id_for(text: str, taken: set[str]) -> str:
    """A slug that depends on this rule alone, unless it is taken.

    Ids travel in CI files, so their words come from a fixed vocabulary. The digest leaves out the
    other words of a rule that may hold a secret, as a short secret could be guessed from it.
    """
    words = _words(text)
    known = [word for word in words if {word, word.removesuffix("s")} & _vocabulary()]
    guarded = has("secret", text) or has("credential", text)
    digest = sha256(" ".join(known if guarded else words).encode()).hexdigest()[:4]
    slug = base = "-".join([*(list(dict.fromkeys(known))[:ID_WORDS] or ["rule"]), digest])
    number = 1
    while slug in taken:
        number += 1
        slug = f"{base}-{number}"
    taken.add(slug)
    return slug


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"\b(?:do not|don['’]t)\b", "never", text.lower()))


@cache
def _vocabulary() -> frozenset[str]:
    words = " ".join([lexicon()["patterns"]["verb"], *lexicon()["goals"].values(), "never only"])
    return frozenset(word for word in words.split() if word.isascii() and word != "be")
