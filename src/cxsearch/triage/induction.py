"""Rule induction: finds triggers, of one or two conditions, under which the inputs fail.

The search is biased, so most of its inputs may fail, and a broad condition that mixes several
faults scores well. Each trigger therefore starts as the one with the highest lower confidence
bound on its failure rate, and is generalised while that rate holds. Its trials are then excluded
and the procedure repeats (sequential covering).

Throughout, `k` is a failure count and `n` is a trial count.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cxsearch.core.trial import Condition, Trial
from cxsearch.triage.conditions import CaseAttribute, Trigger, get_case_attributes

type TrialMask = NDArray[np.bool_]
type PairMatrix = NDArray[np.float64]  # by pair of attributes; the diagonal is each one alone
type IndexPair = tuple[int, int]

MAX_TRIGGERS = 12  # for one specification, or one rule
MIN_FAILURES = 3
MAX_SAMPLE_SIZE = 4000  # trials are subsampled to about this many, which suffices for a trigger
MAX_ATTRIBUTES = 400  # the most frequent among failures
MAX_GENERALIZATION_LOSS = 3.0  # the log-likelihood ratio above which the broader trigger is worse


def find_triggers(trials: Sequence[Trial]) -> list[Trigger]:
    """In an audit, each rule is analysed separately and is the first condition of its triggers."""
    trials_by_rule: dict[str, list[Trial]] = {}
    for trial in trials:
        if trial.verdict.decided:
            trials_by_rule.setdefault(trial.case.rule, []).append(trial)
    return [
        tuple(Condition(name=n, value=v) for n, v in [*[("rule", rule)] * bool(rule), *trigger])
        for rule, group in trials_by_rule.items()
        for trigger in _TriggerInducer(group[:: 1 + len(group) // MAX_SAMPLE_SIZE]).find_triggers()
    ]


class _TriggerInducer:
    def __init__(self, trials: Sequence[Trial]) -> None:
        rows = [get_case_attributes(trial.case) for trial in trials]
        self._failed = np.array([trial.failed for trial in trials])
        counts = Counter(a for row, t in zip(rows, trials, strict=True) if t.failed for a in row)
        frequent = sorted(counts, key=lambda a: (a[0] == "word", -counts[a], a))[:MAX_ATTRIBUTES]
        self._attributes = sorted(
            (attribute for attribute in frequent if counts[attribute] >= MIN_FAILURES),
            key=lambda a: (a[0] == "word", a[0] == "template", -len(a[1]), a),
        )
        self._incidence = np.array([[a in row for row in rows] for a in self._attributes], bool)
        # The multiple-comparison penalty: the log of the number of triggers of the same form.
        is_word = np.array([name == "word" for name, _ in self._attributes], bool)
        single_penalty = np.log(2 + np.where(is_word, is_word.sum(), (~is_word).sum()))
        self._penalty: PairMatrix = single_penalty[:, None] + single_penalty[None, :] - 1
        np.fill_diagonal(self._penalty, single_penalty)

    def find_triggers(self) -> list[list[CaseAttribute]]:
        pairs: list[IndexPair] = []
        while (
            self._attributes
            and len(pairs) < MAX_TRIGGERS
            and (pair := self._find_best_pair(self._get_uncovered(pairs)))
        ):
            pairs.append(pair)
        # Prune. A trigger can be compared with the rest only once the other faults are excluded.
        for pair in reversed(pairs.copy()):
            others = [other for other in pairs if other != pair]
            population = self._get_uncovered(others)
            subset = population & self._get_covered(pair)
            if self._compute_contrast(subset, population) <= self._penalty[pair] + 1:
                pairs = others
        return [[self._attributes[row] for row in sorted(set(pair))] for pair in pairs]

    def _find_best_pair(self, population: TrialMask) -> IndexPair | None:
        k, n = self._count_pairs(population & self._failed), self._count_pairs(population)
        total_k, total_n = (population & self._failed).sum(), population.sum()
        eligible = (k >= MIN_FAILURES) & (_compute_log_ratio(k, n, total_k, total_n) > 1)
        if not eligible.any():
            return None
        seed = _find_argmax(np.where(eligible, _compute_lower_bound(k, n, 2 * self._penalty), -1))
        subset = population & self._get_covered(seed)
        shared_k, shared_n = self._count_pairs(subset & self._failed), self._count_pairs(subset)
        generalizes = eligible & (shared_k >= 0.9 * k[seed])
        max_loss = MAX_GENERALIZATION_LOSS + self._penalty[seed] / 2
        keeps_rate = _compute_log_ratio(shared_k, shared_n, k, n) <= max_loss
        # Prefer the simplest of similar triggers, because a word often matches by chance.
        scores = k - (self._penalty + n - k) / 2
        return _find_argmax(np.where(generalizes & keeps_rate, scores, -np.inf))

    def _compute_contrast(self, subset: TrialMask, population: TrialMask) -> float:
        k, total_k = (subset & self._failed).sum(), (population & self._failed).sum()
        return float(_compute_log_ratio(k, subset.sum(), total_k, population.sum()))

    def _count_pairs(self, mask: TrialMask) -> PairMatrix:
        incidence = self._incidence[:, mask].astype(np.float32)
        return np.asarray(incidence @ incidence.T, np.float64)

    def _get_covered(self, pair: IndexPair) -> TrialMask:
        return np.asarray(self._incidence[pair[0]] & self._incidence[pair[1]])

    def _get_uncovered(self, pairs: Sequence[IndexPair]) -> TrialMask:
        return np.asarray(~np.any([self._failed & False, *map(self._get_covered, pairs)], axis=0))


def _find_argmax(matrix: PairMatrix) -> IndexPair:
    return divmod(int(matrix.argmax()), len(matrix))


def _compute_lower_bound(k: PairMatrix, n: PairMatrix, z2: PairMatrix) -> PairMatrix:
    """Return the Wilson lower bound on the rate k/n, where `z2` is the squared z-score."""
    margin = np.sqrt(z2 * (k * (n - k) / np.maximum(n, 1) + z2 / 4))
    return np.asarray((k + z2 / 2 - margin) / (n + z2))


def _compute_log_ratio(
    k: ArrayLike, n: ArrayLike, total_k: ArrayLike, total_n: ArrayLike
) -> PairMatrix:
    """Return the log-likelihood ratio that a subset fails more often than the rest of the total."""
    k, n, total_k, total_n = (np.asarray(count, np.float64) for count in (k, n, total_k, total_n))
    ratio = (
        _compute_log_likelihood(k, n)
        + _compute_log_likelihood(total_k - k, total_n - n)
        - _compute_log_likelihood(total_k, total_n)
    )
    return np.where(k * total_n > total_k * n, ratio, 0)


def _compute_log_likelihood(k: PairMatrix, n: PairMatrix) -> PairMatrix:
    """Return the log-likelihood of `k` failures in `n` trials at the rate k/n."""
    return np.asarray(sum(c * np.log(np.maximum(c, 1) / np.maximum(n, 1)) for c in (k, n - k)))
