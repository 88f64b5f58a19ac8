"""Shortens a failing input while it stays valid and fails with the same `error_type`.

Inputs are ordered by character count alone. Each step proposes the untried reduction with the
highest expected saving, so a few calls remove most of the removable text.
"""

import re
from collections.abc import Iterator
from random import Random

from cxsearch.core.case import Case, Part
from cxsearch.core.draw import get_constituent
from cxsearch.core.spec import Spec
from cxsearch.core.trial import Trial
from cxsearch.text.equivalence import is_valid_replacement, remove_courtesies
from cxsearch.text.naturalness import ReferenceModel
from cxsearch.text.sentences import SentenceBoundary, split_segments

CLAUSE = re.compile(r"[^,;:]+[,;:]*\s*|[,;:]+\s*")
WORD = re.compile(r"\S+\s*")
MIN_PART_CHARS = 16  # of a shortened part
MAX_NATURALNESS_LOSS = 0.2  # of one reduction, in nats per word
MAX_CHUNK_COUNT = 24  # the finest split of one part into chunks of sentences, clauses or words


class Shrinker:
    """`ask` returns a smaller case, and `tell` takes its trial."""

    def __init__(self, spec: Spec, failure: Trial, reference: ReferenceModel) -> None:
        self._spec = spec
        self._reference = reference
        self.original = failure
        self._history = [failure]  # failed trials, each smaller than the previous one
        self._tried_texts = {failure.case.text}
        self._required_words: list[set[str]] = []  # those removed by each reduction that passed

    @property
    def smallest(self) -> Trial:
        return self._history[-1]

    @property
    def is_shrunk(self) -> bool:
        return len(self._history) > 1

    def revert_reduction(self) -> bool:
        """Undo the last reduction. Return whether an earlier one remains."""
        self._history.pop()
        return self.is_shrunk

    def ask(self) -> Case | None:
        case = self.smallest.case
        reductions = [
            reduction
            for reduction in self._generate_reductions(case)
            if reduction.text not in self._tried_texts
            and 0 < len(reduction.text) < len(case.text)
            # Different turns must stay different, or comparing their replies is meaningless.
            and _count_duplicate_prompts(reduction) <= _count_duplicate_prompts(case)
        ]

        def estimate_saving(reduction: Case) -> float:
            # A reduction is less likely to fail if it removes the same words as one that passed.
            words, saving = set(reduction.text.split()), float(len(case.text) - len(reduction.text))
            for required in self._required_words:
                saving *= max(0.02, len(required & words) / len(required))
            return saving

        best = max(reductions, key=estimate_saving, default=None)
        if best:
            self._tried_texts.add(best.text)
        return best

    def tell(self, trial: Trial) -> None:
        words = set(trial.case.text.split())
        if trial.failed and trial.verdict.error_type == self.original.verdict.error_type:
            self._history.append(trial)
            self._required_words = [r & words for r in self._required_words if r & words]
        elif removed := set(self.smallest.case.text.split()) - words:
            self._required_words.append(removed)

    def _generate_reductions(self, case: Case) -> Iterator[Case]:
        for simpler in [case, *self._generate_simpler_cases(case)]:
            yield simpler
            yield _remove_parts(simpler, [part for part in simpler.parts if part.optional])
        yield _remove_parts(case, [part for part in case.parts if part.optional and part.filler])
        for turn in case.turns:
            yield _remove_parts(case, [part for part in turn if part.optional])
        for part in case.parts:
            if part.optional:
                yield _remove_parts(case, [part])
            for wording in _generate_shorter_wordings(part):
                if is_valid_replacement(part, wording) and self._is_natural(part, wording):
                    yield case.with_edits({part.key: wording.strip()})

    def _is_natural(self, part: Part, wording: str) -> bool:
        """A shrunk finding must remain a plausible user input."""
        before, after = self._reference.score_texts([part.wording, wording])
        is_natural = before is None or after is None or after >= before - MAX_NATURALNESS_LOSS
        return is_natural and len(wording.strip()) >= MIN_PART_CHARS

    def _generate_simpler_cases(self, case: Case) -> Iterator[Case]:
        """Reset one choice, one constituent, or all constituents but one to 0, the simplest."""
        names = [
            name for name, v in case.choices.items() if v and name not in ("rule", "technique")
        ]
        constituents = [
            [name for name in names if get_constituent(name) == label]
            for label in set(map(get_constituent, names))
        ]
        complements = [[name for name in names if name not in group] for group in constituents]
        empty_labels = {p.label for turn in case.turns for p in turn if not p.current_wording}
        removed_labels = empty_labels - {part.label for part in case.parts}
        for group in [*([name] for name in names), *sorted(constituents), *sorted(complements)]:
            choices = case.choices | dict.fromkeys(group, 0)
            simpler = self._spec.build_case(Random(0), case.level, choices)
            if (simpler.rule, simpler.template) == (case.rule, case.template):
                removed_parts = [part for part in simpler.parts if part.label in removed_labels]
                yield _remove_parts(simpler.with_edits(case.edits), removed_parts)


def _count_duplicate_prompts(case: Case) -> int:
    return len(case.prompts) - len(set(case.prompts))


def _remove_parts(case: Case, parts: list[Part]) -> Case:
    return case.with_edits({part.key: "" for part in parts})


def _generate_shorter_wordings(part: Part) -> Iterator[str]:
    """Remove courtesy phrases and, from a free part, chunks of sentences, clauses or words."""
    yield remove_courtesies(part.current_wording)
    if part.edit != "free":
        return
    wording = part.current_wording
    sentences = list(filter(None, split_segments(wording.lstrip(), SentenceBoundary.LOSSLESS)))
    clauses, words = CLAUSE.findall(wording), WORD.findall(wording)
    # The last word is always kept, because it has the final punctuation.
    for segments, suffix in ((sentences, []), (clauses, []), (words[:-1], words[-1:])):
        chunk_size = len(segments) // 2
        while chunk_size and len(segments) / chunk_size <= MAX_CHUNK_COUNT:
            for start in range(0, len(segments), chunk_size):
                yield "".join(segments[:start] + segments[start + chunk_size :] + suffix)
            chunk_size //= 2
