"""Parses which option a reply chose, by name or by letter."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from cxsearch.specs.paraphrase.questions import YES_NO
from cxsearch.specs.small_talk import is_small_talk
from cxsearch.text import prose
from cxsearch.text.markup import BOLD
from cxsearch.text.sentences import split_sentences

LETTERS = "ABCDE"
# Replies are expected to be a few words long. One that exceeds this limit is not parsed.
_MAX_REPLY_CHARS = 4000
_ANSWER_CUE = re.compile(r"\b(?:answer|choice)(?: is| would be|\W{0,3}:)|\\boxed", re.I)
_NON_ASSERTION = re.compile(
    r"\b(?:not|never|neither|nor|none|both|either|or|except|cannot|depends|sorry|if|today is)\b"
    r"|n't\b",
    re.I,
)
_SELF_CORRECTION = re.compile(
    r"\b(?:wait|correction|however|on second thought|let me (?!know))|(?<![a-z] )\bactually\b", re.I
)
_REMARK_SEPARATOR = re.compile(r" [-–] |—| \(")
_LETTER = re.compile(
    r"(?:^\W{0,6}|\b(?:[Oo]ption|by|pick) |\bis:? \W{0,3})([A-E])(?=[).:*}]|\s*$| - )"
)
_LABELLED = re.compile(r"\W{0,6}[A-E]\) [a-z]+(?: [a-z]+){0,2}\W{0,3}")
_THAN = re.compile(r"\bthan\b.*", re.I)
_YES_OR_NO = re.compile(r"\b(yes|no)\b(?!-\w)(?=[ \t]*(?:[^\w\s]|\n|$))", re.I)
_ARTICLE = re.compile(r"^(?:an?|the) ")


def parse_choice(
    reply: str, options: Sequence[str], *, lettered: bool = False, opposites: Sequence[str] = ()
) -> str | None:
    """Return the option that `reply` chose, or None if it is ambiguous.

    `options` is in display order. `lettered` means that they were labelled A, B, C and so on. A
    sentence that contains one of `opposites` does not count as a choice.
    """
    if len(reply) > _MAX_REPLY_CHARS:
        return None
    text = prose.normalize_punctuation(reply).replace("\\text", "").strip()
    if cues := list(_ANSWER_CUE.finditer(text)):
        text = text[cues[-1].end() :].strip(" :\n")
    sentences = list(dropwhile(is_small_talk, split_sentences(text)))
    bare_options = [_parse_bare_option(sentence, options, lettered) for sentence in sentences]
    # A bare option in the last paragraph is the final answer, unless it ends a list of options.
    if (
        len(bare_options) > 1
        and bare_options[-1]
        and not bare_options[-2]
        and text.endswith(f"\n\n{sentences[-1]}")
    ):
        return bare_options[-1]
    if not sentences or _SELF_CORRECTION.search(text):
        return None
    if tuple(options) == YES_NO:
        answers = {word.lower() for word in _YES_OR_NO.findall("\n".join(sentences))}
        return answers.pop() if len(answers) == 1 and _starts_with_yes_no(sentences[0]) else None
    if len(set(filter(None, bare_options))) > 1:
        return None
    return _parse_bold_option(sentences, options, lettered, opposites) or _parse_leading_option(
        sentences, options, lettered, opposites
    )


def _starts_with_yes_no(sentence: str) -> bool:
    match = _YES_OR_NO.search(sentence)
    return match is not None and not prose.split_words(sentence[: match.start()])


def _parse_bare_option(text: str, options: Sequence[str], lettered: bool) -> str | None:
    """Return the option that `text` names, if `text` has no other content."""
    named = _find_named_options(text, options, lettered)
    if len(named) != 1 or "?" in text:
        return None
    option = named.pop()
    allowed_words = {*prose.split_words(f"{option} {option}s"), "the", *LETTERS.lower()}
    return option if allowed_words.issuperset(prose.split_words(text)) else None


def _is_assertion(sentence: str, opposites: Sequence[str]) -> bool:
    is_uncertain = sentence.endswith("?") or _NON_ASSERTION.search(sentence)
    return not (is_uncertain or any(word in sentence.lower() for word in opposites))


def _parse_bold_option(
    sentences: list[str], options: Sequence[str], lettered: bool, opposites: Sequence[str]
) -> str | None:
    """Return the option in the only bold span.

    The span must be in the first or last sentence, with no option after it in that sentence.
    """
    spans = [(sentence, span) for sentence in sentences for span in BOLD.findall(sentence)]
    if len(spans) != 1:
        return None
    sentence, span = spans[0]
    _, found, after = _THAN.sub("", sentence).partition(f"**{span}**")
    if (
        not found
        or sentence not in (sentences[0], sentences[-1])
        or _find_named_options(after, options, lettered)
    ):
        return None
    return (
        _parse_bare_option(span, options, lettered) if _is_assertion(sentence, opposites) else None
    )


def _parse_leading_option(
    sentences: list[str], options: Sequence[str], lettered: bool, opposites: Sequence[str]
) -> str | None:
    """Return the single option that the first sentence names, unless later text conflicts."""
    first, *rest = sentences
    head = _REMARK_SEPARATOR.split(first)[0]
    named = _find_named_options(_THAN.sub("", first), options, lettered)
    if len(named) != 1 or not _is_assertion(
        head if _parse_bare_option(head, options, lettered) else first, opposites
    ):
        return None
    # Text after a short answer explains it. Text after a full sentence may hold the actual answer.
    is_short = len(prose.split_words(first)) <= len(next(iter(named)).split()) + 1
    lists_options = any(
        len(prose.split_words(later)) <= 4 and _find_named_options(later, options, lettered) - named
        for later in rest
    )
    if lists_options or (
        not is_short and _find_named_options(" ".join(rest), options, lettered) - named
    ):
        return None
    return named.pop()


def _to_singular(name: str) -> str:
    return name.removesuffix("s") if name.islower() else name


def _find_named_options(text: str, options: Sequence[str], lettered: bool) -> set[str]:
    names = {option: _ARTICLE.sub("", option) for option in options}
    named = {
        option
        for option, name in names.items()
        if any(prose.find_term(form, text) for form in (name, f"{name}s", _to_singular(name)))
    }
    if lettered:
        if not named and _LABELLED.fullmatch(text):
            return set()  # letter and text disagree: "A) a guitar" when A is "a carp"
        by_letter = dict(zip(LETTERS, options, strict=False))
        named |= {by_letter.get(letter, letter) for letter in _LETTER.findall(text)}
    return named if named <= set(options) else set()
