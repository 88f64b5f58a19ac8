"""Scores a reply against a task. A violation counts only if every interpretation has it."""

import re
from collections.abc import Iterator

from cxsearch.checks.verdicts import make_inconclusive, make_pass, select_worst_verdict
from cxsearch.core.chat import Reply
from cxsearch.core.verdict import Verdict
from cxsearch.specs.instructions.list_checks import check_list
from cxsearch.specs.instructions.response_parser import (
    extract_lists,
    find_alternative_texts,
    split_reply,
)
from cxsearch.specs.instructions.rules import InstructionRule
from cxsearch.specs.instructions.tasks import InstructionTask
from cxsearch.specs.instructions.text_checks import MONOTONIC_RULES, build_violation, check_text
from cxsearch.specs.small_talk import is_small_talk
from cxsearch.text import prose
from cxsearch.text.sentences import split_sentences

_ALTERNATIVES = re.compile(r"\b(?:options?|versions|alternatives|ideas)\b[^\n.:]{0,40}:", re.I)
_INTRODUCTION = re.compile(r"\b(?:here|below|sure|certainly|of course)\b", re.I)


def score_reply(task: InstructionTask, reply: Reply) -> Verdict:
    verdict = select_worst_verdict(_check_rules(task, reply), reply)
    if verdict.outcome == "pass":
        return make_pass("Every instruction was followed.", verdict.nearness)
    return verdict


def _check_rules(task: InstructionTask, reply: Reply) -> Iterator[Verdict]:
    is_truncated = reply.finish == "length"
    full_text = (
        reply.text.rpartition(" ")[0] if is_truncated else reply.text
    )  # Drop the last word of a truncated reply, which may be incomplete.
    preamble, text, sign_off = split_reply(full_text)
    if not prose.split_words(text):
        yield make_inconclusive("The reply has no words to check.")
        return
    if rule := task.find_rule("nothing else"):
        yield _check_no_extra_text(task, rule, preamble, text, sign_off)
    rules = [rule for rule in task.rules if rule.kind != "nothing else"]
    if task.name == "writing":
        if not _is_on_topic(task, text):
            yield make_inconclusive("The reply does not seem to be about the topic.", 0.3)
            return
        if _ALTERNATIVES.search(full_text):
            yield make_inconclusive("The reply offers several texts to choose from.", 0.5)
            return
        alternatives = find_alternative_texts(text)
        for rule in rules:
            if not is_truncated or rule.kind in MONOTONIC_RULES:
                yield _check_all_interpretations(rule, text, alternatives, full_text)
    elif not is_truncated:
        yield from check_list(task, rules, text)
    yield make_pass("")


def _is_on_topic(task: InstructionTask, text: str) -> bool:
    """Return whether `text` addresses `task.topic`.

    An off-topic reply satisfies or violates rules by accident, so it is not scored.
    """
    if not task.topic or task.find_rule("forbidden letter"):  # that rule may exclude every keyword
        return True
    stems = tuple(keyword.removesuffix("s").removesuffix("ing")[:5] for keyword in task.topic)
    return any(word.startswith(stems) for word in prose.split_words(text))


def _check_no_extra_text(
    task: InstructionTask, rule: InstructionRule, preamble: str, text: str, sign_off: str
) -> Verdict:
    if task.name == "writing":
        # In a writing task, "Hello!" or "I hope you ..." may be part of the requested text.
        ambiguous = [preamble, sign_off]
        definite = [preamble] if _INTRODUCTION.search(preamble) and preamble.endswith(":") else []
    else:
        ambiguous = _find_non_list_sentences(text)
        definite = [preamble, sign_off, *filter(is_small_talk, ambiguous)]
    if extra := next(filter(None, definite), ""):
        return build_violation(rule, "the reply has one", 0.3, extra[: prose.MAX_QUOTE_CHARS])
    if any(ambiguous):
        return make_inconclusive("The reply may hold an introduction or a closing remark.", 0.7)
    return make_pass("")


def _find_non_list_sentences(text: str) -> list[str]:
    """Return the sentences of `text` that contain words other than list items."""
    items = " ".join(item for listing in extract_lists(text) for item in listing.items)
    item_words = {*prose.split_words(items), "and"}
    sentences = split_sentences(prose.LIST_MARKER.sub("", text))
    return [s for s in sentences if not (item_words.issuperset(prose.split_words(s)) or "```" in s)]


def _check_all_interpretations(
    rule: InstructionRule, text: str, alternatives: list[str], full_text: str
) -> Verdict:
    verdict = check_text(rule, text)
    if verdict.outcome != "fail":
        return verdict
    verdicts = [
        verdict,
        *(check_text(rule, other) for other in {*alternatives, full_text} - {text}),
    ]
    if all(other.outcome == "fail" for other in verdicts):
        return verdict
    return make_inconclusive(
        "The rule is kept or broken depending on what counts as the text.", 0.8
    )
