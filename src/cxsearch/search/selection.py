"""Exploitation: selecting the batch with the highest expected severity and novelty."""

import heapq
import re
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from cxsearch.core.case import Case
from cxsearch.core.trial import Proposal, Trial
from cxsearch.search.failure_index import DUPLICATE_COSINE, FailureIndex
from cxsearch.search.space import SearchSpace
from cxsearch.text.embedding import Vectors

EXPLORATION_OPERATORS = ("cover", "explore")  # of proposals that `BatchSelector` did not select

# The novelty of a failure, where a distinct failure in a new cell has 1.
DUPLICATE_NOVELTY = 0.01
KNOWN_CELL_NOVELTY = 0.75  # distinct, in a Voronoi cell that already has a failure
KNOWN_GRID_CELL_NOVELTY = 0.35  # distinct, with a rule and technique that already failed

MAX_EMBEDDINGS_PER_QUERY = 3
MIN_SCORE_TO_EMBED = 0.2  # the minimum `acquisition_score` that justifies an embedding
EMBEDDING_BATCH_SIZE = 8
FAILURE_RATE_WINDOW = 128  # recent selections from which the failure rate is estimated
# The exponent of the probability of a new failure. At 1, diversity costs 10% of the failures.
GAIN_EXPONENT = 2
MAX_IN_FLIGHT = 256  # selections that candidates are compared with until their results arrive

SATURATION_FRACTION = 0.1  # of the budget; further failures of one kind have almost no utility
# The utility of the first failure of a family (a rule or a template) and of a feature signature,
# where a later failure has 1.
NEW_FAMILY_UTILITY = 2.0
NEW_SIGNATURE_UTILITY = 1.25

WORD = re.compile(r"\w+")
HASH_DIMENSIONS = 256
OVERLAP_BIN_COUNT = 25  # bins between no word overlap and identical words
MAX_WORD_WEIGHT = 7  # a word's weight is its length, as short words are less informative


@dataclass
class Candidate:
    proposal: Proposal
    acquisition_score: float  # the failure probability plus a bonus for uncertainty
    similar_failure_count: float = 0  # known failures that appear to have the same cause
    overlap_bin: int = 0  # word overlap with the most similar known failure
    # The remaining fields are set when the candidate is embedded.
    vector: Vectors | None = None
    cell: int | None = None
    max_cosine: float = 0  # with a known failure


class BatchSelector:
    """Lazy greedy selection. Only the top candidates are embedded; other novelty is estimated."""

    def __init__(self, space: SearchSpace, statistics: SearchStatistics) -> None:
        self._space = space
        self._statistics = statistics
        self._failures = FailureIndex()
        self._duplicate_estimator = DuplicateEstimator()
        self._failing_cells: set[int | None] = set()
        self._in_flight: deque[Candidate] = deque(maxlen=MAX_IN_FLIGHT)
        self._recent_failed = deque([True] * EMBEDDING_BATCH_SIZE, maxlen=FAILURE_RATE_WINDOW)

    def record_trials(self, trials: Sequence[Trial]) -> None:
        if findings := [trial for trial in trials if trial.distinct]:
            cases = [trial.case for trial in findings]
            self._duplicate_estimator.add_failures(cases)
            for trial, vector in zip(findings, self._space.embed_cases(cases), strict=True):
                self._failures.add_failure(trial.case.rule, vector)
                self._failing_cells.add(trial.cell)
        self._recent_failed.extend(
            trial.failed for trial in trials if trial.operator not in EXPLORATION_OPERATORS
        )
        completed = {trial.case.identity for trial in trials}
        remaining = (c for c in self._in_flight if c.proposal.case.identity not in completed)
        self._in_flight = deque(remaining, maxlen=MAX_IN_FLIGHT)

    def select_batch(self, candidates: Sequence[Candidate], count: int) -> list[Proposal]:
        use_novelty = self._space.is_enabled("novelty")
        for candidate in self._in_flight:
            self._statistics.add_expected(candidate.proposal.case, candidate.acquisition_score)
        if candidates and use_novelty:
            bins = self._duplicate_estimator.get_overlap_bins([c.proposal.case for c in candidates])
            for candidate, overlap_bin in zip(candidates, bins.tolist(), strict=True):
                candidate.overlap_bin = overlap_bin
        heap = [(-self._compute_value(candidate), i) for i, candidate in enumerate(candidates)]
        heapq.heapify(heap)
        selected: list[Proposal] = []
        # While few selections fail, duplicates included, the estimate from word overlap suffices.
        budget_scale = min(1, fmean(self._recent_failed) / MIN_SCORE_TO_EMBED) ** 2
        embedding_budget = MAX_EMBEDDINGS_PER_QUERY * count * budget_scale if use_novelty else 0
        while heap and len(selected) < count:
            best = candidates[heap[0][1]]
            needs_embedding = best.vector is None and best.acquisition_score >= MIN_SCORE_TO_EMBED
            if needs_embedding and embedding_budget > 0:
                top_entries = heapq.nsmallest(min(EMBEDDING_BATCH_SIZE, count), heap)
                batch = [candidates[i] for _, i in top_entries if candidates[i].vector is None]
                self._embed_candidates(batch)
                embedding_budget -= len(batch)
            _, index = heapq.heappop(heap)
            value = self._compute_value(best)
            if heap and value < -heap[0][0] - 1e-9:
                heapq.heappush(heap, (-value, index))
                continue
            self._statistics.add_expected(best.proposal.case, best.acquisition_score)
            if best.vector is not None:
                self._in_flight.append(best)
            selected.append(best.proposal.model_copy(update={"cell": best.cell}))
        return selected

    def _embed_candidates(self, candidates: Sequence[Candidate]) -> None:
        cases = [candidate.proposal.case for candidate in candidates]
        vectors = self._space.embed_cases(cases)
        cosines = self._failures.get_max_cosines([case.rule for case in cases], vectors)
        rows = zip(candidates, vectors, self._space.get_cells(cases), cosines.tolist(), strict=True)
        for candidate, vector, cell, cosine in rows:
            candidate.vector, candidate.cell, candidate.max_cosine = vector, cell, cosine
            self._duplicate_estimator.record_outcome(
                candidate.overlap_bin, is_duplicate=cosine >= DUPLICATE_COSINE
            )

    def _compute_value(self, candidate: Candidate) -> float:
        gain = candidate.acquisition_score * self._estimate_novelty(candidate)
        return gain**GAIN_EXPONENT * self._statistics.compute_utility(
            candidate.proposal.case, candidate.similar_failure_count
        )

    def _estimate_novelty(self, candidate: Candidate) -> float:
        """Return the novelty if the candidate fails: 1 in a new cell, near 0 as a duplicate."""
        grid, case = self._space.spec.grid, candidate.proposal.case
        known_cell_novelty = KNOWN_GRID_CELL_NOVELTY if grid else KNOWN_CELL_NOVELTY
        if candidate.vector is None:
            is_known_cell = grid and grid.get_cell(case) in self._failing_cells
            # Embedding resolves this uncertainty before any call, so GAIN_EXPONENT is cancelled.
            probability = self._duplicate_estimator.get_distinct_probability(candidate.overlap_bin)
            novelty = float(max(DUPLICATE_NOVELTY, probability ** (1 / GAIN_EXPONENT)))
            return novelty * (known_cell_novelty if is_known_cell else 1)
        if candidate.max_cosine >= DUPLICATE_COSINE:
            return DUPLICATE_NOVELTY
        family = case.family
        p_distinct, p_new_cell = 1.0, float(candidate.cell not in self._failing_cells)
        for other in self._in_flight:
            if other.proposal.case.family == family and other.vector is not None:
                p_pass = max(DUPLICATE_NOVELTY, 1 - other.acquisition_score)
                if np.dot(other.vector, candidate.vector) >= DUPLICATE_COSINE:
                    p_distinct *= p_pass
                elif other.cell == candidate.cell:
                    p_new_cell *= p_pass
        return p_distinct * (known_cell_novelty + (1 - known_cell_novelty) * p_new_cell)


class SearchStatistics:
    """Counts findings. A case in flight counts as the fraction of one that is expected of it."""

    def __init__(self, budget: int) -> None:
        self._saturation_count = max(4.0, SATURATION_FRACTION * budget)
        self.undecided_counts: Counter[str] = Counter()  # by family
        self.finding_counts: Counter[object] = Counter()  # by family, and by feature signature
        self._expected_counts: dict[object, float] = {}
        self._calls_by_template: Counter[str] = Counter()
        self._trials_by_template: Counter[str] = Counter()

    def record_trial(self, trial: Trial) -> None:
        case = trial.case
        self.undecided_counts[case.family] += not trial.verdict.decided
        self._calls_by_template[case.template] += trial.reply_count
        self._trials_by_template[case.template] += 1
        if trial.distinct:
            self.finding_counts.update([case.family, case.feature_signature])

    def clear_expected(self) -> None:
        self._expected_counts.clear()

    def add_expected(self, case: Case, failure_probability: float) -> None:
        for key in (case.family, case.feature_signature):
            self._expected_counts[key] = self._expected_counts.get(key, 0) + failure_probability

    def compute_utility(self, case: Case, similar_failure_count: float) -> float:
        """Return the utility of one more failure like `case`, per expected target call."""
        family_count, signature_count = (
            self.finding_counts[key] + self._expected_counts.get(key, 0)
            for key in (case.family, case.feature_signature)
        )
        first_failure_bonus = (
            1
            + (NEW_FAMILY_UTILITY - 1) * max(0, 1 - family_count)
            + (NEW_SIGNATURE_UTILITY - 1) * max(0, 1 - signature_count)
        )
        decay = max(0.02, 1 - (signature_count / self._saturation_count) ** 2) / (
            1 + (family_count / 2 + similar_failure_count) / self._saturation_count
        )
        expected_calls = (self._calls_by_template[case.template] + case.planned_calls) / (
            self._trials_by_template[case.template] + 1
        )
        return first_failure_bonus * decay / expected_calls


class DuplicateEstimator:
    """Estimates from word overlap whether a case duplicates a known failure.

    Embedding is most of a candidate's cost, and the likeliest failures are often duplicates. The
    duplicate rate of each overlap bin is learned from the candidates that are embedded.
    """

    def __init__(self) -> None:
        self._failures = FailureIndex()
        self._total_counts = np.ones(OVERLAP_BIN_COUNT + 1)
        self._distinct_counts = np.ones(OVERLAP_BIN_COUNT + 1)
        self._distinct_counts[-1] = 0

    def add_failures(self, cases: Sequence[Case]) -> None:
        for case, vector in zip(cases, _hash_words(cases), strict=True):
            self._failures.add_failure(case.rule, vector)

    def get_overlap_bins(self, cases: Sequence[Case]) -> NDArray[np.intp]:
        """Return the bin of each case's word overlap with the most similar known failure."""
        cosines = self._failures.get_max_cosines([case.rule for case in cases], _hash_words(cases))
        return np.asarray(np.clip(cosines + 1e-4, 0, 1) * OVERLAP_BIN_COUNT, np.intp)

    def record_outcome(self, overlap_bin: int, *, is_duplicate: bool) -> None:
        self._total_counts[overlap_bin] += 1
        self._distinct_counts[overlap_bin] += not is_duplicate

    def get_distinct_probability(self, overlap_bin: int) -> float:
        return float(self._distinct_counts[overlap_bin] / self._total_counts[overlap_bin])


def _hash_words(cases: Sequence[Case]) -> Vectors:
    """Return a normalised, hashed bag-of-words vector for each case."""
    from sklearn.feature_extraction import FeatureHasher

    weights = (
        {word: min(len(word), MAX_WORD_WEIGHT) for word in WORD.findall(c.embedding_text.lower())}
        for c in cases
    )
    bags = FeatureHasher(HASH_DIMENSIONS, dtype=np.float32).transform(weights).toarray()
    return np.asarray(bags / np.maximum(np.linalg.norm(bags, axis=1, keepdims=True), 1), np.float32)
