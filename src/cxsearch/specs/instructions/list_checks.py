"""Checks the list in a reply against a task's item count, expected result and rules."""

import re
from collections.abc import Iterator

from cxsearch.checks.verdicts import compute_limit_severity, make_fail, make_inconclusive, make_pass
from cxsearch.core.verdict import Verdict
from cxsearch.specs.instructions.response_parser import ParsedList, extract_lists
from cxsearch.specs.instructions.rules import InstructionRule
from cxsearch.specs.instructions.tasks import InstructionTask
from cxsearch.specs.instructions.text_checks import build_violation, check_text
from cxsearch.text import prose

_CODE = re.compile(r"```(?:py|java|js\b|c\b|bash)|\b(?:print|sorted|append|reverse|sort)\(")
_QUALIFIER = re.compile(r", (?:[A-Z]\.[A-Z]|DC)\b")  # "Washington, D.C." is one item
_HEADING_OR_BLANK_LINE = re.compile(
    r"\A\*\*[^\n]{1,80}\n[^*]|\n\s*\n"
)  # a heading, or a sign-off after a blank line
_ARTICLES = ("the", "a", "an")
_ABBREVIATIONS = {"st": "saint", "mt": "mount"}


def check_list(task: InstructionTask, rules: list[InstructionRule], text: str) -> Iterator[Verdict]:
    lists = extract_lists(text)
    if task.name == "transforming":
        vocabulary = set(_lowercase_items(task.vocabulary))
        lists = [listing for listing in lists if vocabulary & set(_normalize_items(listing))]
        trailing_text = text.rpartition(lists[-1].text)[2] if lists else ""
        content_verdict = _check_result(task, lists, trailing_text) if lists else None
    else:
        content_verdict = _check_item_count(task, lists[0], text) if len(lists) == 1 else None
    if content_verdict is None or (content_verdict.outcome == "fail" and _CODE.search(text)):
        yield make_inconclusive("No single list could be read from the reply.", 0.3)
        return
    yield content_verdict
    if content_verdict.decided:
        # The result may appear in several formats. A rule passes if any of them satisfies it.
        variants = [
            listing
            for listing in lists
            if _find_vocabulary_words(task, listing) == _find_vocabulary_words(task, lists[-1])
        ]
        for rule in rules:
            verdicts = [_check_list_rule(rule, listing) for listing in variants]
            yield min(reversed(verdicts), key=lambda verdict: verdict.severity)


def _lowercase_items(items: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(item.lower() for item in items)


def _normalize_items(listing: ParsedList) -> tuple[str, ...]:
    """Return the items in lower case, without symbols such as emoji."""
    return tuple(" ".join(prose.split_words(item)) for item in listing.items)


def _find_vocabulary_words(task: InstructionTask, listing: ParsedList) -> list[str]:
    """Return the words of `task.vocabulary` in their order of occurrence in `listing`."""
    vocabulary = _lowercase_items(task.vocabulary)
    return [word for word in prose.split_words(listing.text) if word in vocabulary]


def _check_item_count(task: InstructionTask, listing: ParsedList, text: str) -> Verdict:
    count = len(listing.items)
    distinct_count = len(set(_lowercase_items(listing.items)))
    if distinct_count < task.count == count:
        evidence = f"The prompt asked for {count} items, but only {distinct_count} of them differ."
        return make_fail(
            "repeated item",
            evidence,
            compute_limit_severity(distinct_count, count),
            _quote_list(listing),
        )
    if count == task.count:
        return make_pass("")
    has_markers = listing.layout in ("numbered list", "bullet points")
    nested = has_markers and ("\n " in listing.text or any("," in item for item in listing.items))
    # Without list markers, an extra line or an "and" makes the item count ambiguous.
    ambiguous = listing.layout in ("plain list", "one line") and (
        listing.text != text
        or (" and " in listing.text and abs(count - task.count) == 1)
        or (count > task.count and (_QUALIFIER.search(text) or _HEADING_OR_BLANK_LINE.search(text)))
    )
    if nested or ambiguous or listing.is_partial:
        return make_inconclusive("The items can be counted in more than one way.", 0.7)
    evidence = f"The prompt asked for exactly {task.count} items, but the reply lists {count}."
    return make_fail(
        "item count", evidence, compute_limit_severity(count, task.count), _quote_list(listing)
    )


def _check_result(
    task: InstructionTask, lists: list[ParsedList], trailing_text: str
) -> Verdict | None:
    """Compare the last of `lists` with `task.result`. Return None if the reply is ambiguous.

    Earlier lists may be the input or intermediate steps.
    """
    expected, last = _lowercase_items(task.result), lists[-1]
    items = _normalize_items(last)
    if items == expected:
        return make_pass("", 0.3 if len(lists) > 1 else 0)
    vocabulary = set(_lowercase_items(task.vocabulary))
    annotated = any(len(prose.split_words(item)) != 1 for item in items)
    if (
        annotated
        or last.is_partial
        or any(_normalize_items(listing) == expected for listing in lists)
    ):
        return None
    if len(vocabulary.intersection(prose.split_words(trailing_text))) > 1 or len(
        _find_vocabulary_words(task, last)
    ) > len(items):
        return None
    # Without list markers, a heading or a sign-off is parsed as an item.
    if (
        last.layout == "plain list"
        and tuple(item for item in items if item in vocabulary) == expected
    ):
        return None
    accuracy = sum(a == b for a, b in zip(items, expected, strict=False)) / max(
        len(items), len(expected)
    )
    error_type = "wrong order" if sorted(items) == sorted(expected) else "wrong items"
    evidence = f"The list should be {', '.join(task.result)}, but is {', '.join(last.items[:20])}."
    return make_fail(error_type, evidence, 1 - 0.6 * accuracy, _quote_list(last))


def _check_list_rule(rule: InstructionRule, listing: ParsedList) -> Verdict:
    if rule.feature == "layout":
        if listing.layout == rule.kind:
            return make_pass("")
        if listing.layout == "JSON array" and rule.kind == "one line" and "\n" not in listing.text:
            return make_inconclusive("The items are on one line, but inside an array.", 0.6)
        layout = "items on one line" if listing.layout == "one line" else listing.layout
        return build_violation(rule, f"the reply's layout is: {layout}", 0.5, _quote_list(listing))
    if rule.kind == "alphabetical order":
        return _check_alphabetical_order(rule, listing)
    verdict = check_text(rule, "\n".join(listing.items))
    return (
        verdict.model_copy(update={"quote": _quote_list(listing)}) if verdict.severity else verdict
    )


def _check_alphabetical_order(rule: InstructionRule, listing: ParsedList) -> Verdict:
    """Accept word-by-word or letter-by-letter order, with or without leading articles."""
    names = [prose.split_words(item) for item in listing.items]
    without_articles = [name[1:] if name and name[0] in _ARTICLES else name for name in names]
    expanded = [[_ABBREVIATIONS.get(word, word) for word in name] for name in without_articles]
    for keys in (names, without_articles, expanded):
        joined = ["".join(key) for key in keys]
        if keys == sorted(keys) or joined == sorted(joined):
            return make_pass("")
    if not "".join(listing.items).isascii():
        return make_inconclusive("Accented letters have no single order.", 0.5)
    return build_violation(rule, "they are not in that order", 0.5, _quote_list(listing))


def _quote_list(listing: ParsedList) -> str:
    return listing.text[: prose.MAX_QUOTE_CHARS]
