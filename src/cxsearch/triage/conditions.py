"""The attributes of a case, and triggers: conjunctions of conditions on those attributes."""

import re
from collections.abc import Sequence

from cxsearch.core.case import Case
from cxsearch.core.trial import Condition

WORD = re.compile(r"[^\W\d_]{2,}")
# In a trigger, these would only be proxies for another property, such as length.
STOP_WORDS = frozenset({"an", "and", "are", "at", "for", "in", "is", "it", "of", "on", "the", "to"})
UNLABELLED_NAMES = ("template", "technique")  # conditions that are described by their value alone

type CaseAttribute = tuple[str, str]  # a `Condition`'s name and value, which is cheaper to count
type Trigger = tuple[Condition, ...]


def get_case_attributes(case: Case) -> set[CaseAttribute]:
    family = [("rule", case.rule), ("technique", case.technique)] if case.rule else []
    return {
        *(family or [("template", case.template)]),
        *case.features.items(),
        *(("word", word) for word in WORD.findall(case.text.lower()) if word not in STOP_WORDS),
    }


def matches_trigger(trigger: Sequence[Condition], attributes: set[CaseAttribute]) -> bool:
    return all((condition.name, condition.value) in attributes for condition in trigger)


def is_specific_trigger(trigger: Sequence[Condition]) -> bool:
    """Return whether `trigger` has a condition other than the rule."""
    return any(condition.name != "rule" for condition in trigger)


def describe_trigger(trigger: Sequence[Condition]) -> str:
    """For example: `subtraction story, notation: number words, with the word "left"`."""
    prefix = [f"rule {c.value}" for c in trigger if c.name == "rule"]
    prefix += [c.value for c in trigger if c.name in UNLABELLED_NAMES]
    features = [
        f"{c.name}: {c.value}" for c in trigger if c.name not in (*UNLABELLED_NAMES, "rule", "word")
    ]
    words = [f'"{c.value}"' for c in trigger if c.name == "word"]
    with_words = f"with the word{'s' * (len(words) > 1)} {' and '.join(words)}"
    return ", ".join([*prefix, *features, *[with_words] * bool(words)])
