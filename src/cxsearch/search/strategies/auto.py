"""`auto`: surrogate-assisted search. Generate many candidates, and send the best predicted ones."""

from collections import Counter, deque
from collections.abc import Sequence
from statistics import fmean

from cxsearch.core.case import Case
from cxsearch.core.trial import Proposal, Trial
from cxsearch.search.candidate_generator import CandidateGenerator
from cxsearch.search.coverage import PairwiseExplorer, StratifiedSampler
from cxsearch.search.predictor import FailurePredictor
from cxsearch.search.selection import (
    EXPLORATION_OPERATORS,
    BatchSelector,
    Candidate,
    SearchStatistics,
)
from cxsearch.search.space import SearchSpace
from cxsearch.search.strategy import Strategy

CANDIDATES_PER_QUERY = 14
WARMUP_QUERY_COUNT = 32  # stratified queries before the first prediction
TARGET_FINDING_RATE = 0.6  # of exploiting queries; a higher rate shifts queries to exploration
MIN_EXPLORATION_RATE, MAX_EXPLORATION_RATE = 0.15, 0.4
INITIAL_EXPLORATION_RATE = 0.6  # until the first finding
KNOWN_MODE_SCORE = 0.5  # from this acquisition score, a failure is most likely of a known mode
UNCERTAINTY_WEIGHT = 0.1  # in the acquisition score
MAX_UNNATURALNESS = 0.98  # an edited candidate above this quantile of generated inputs is dropped
REWRITE_RATE = 1 / 8  # writer calls per query, while every call returns a valid wording


class AutoStrategy(Strategy):
    def __init__(self, space: SearchSpace) -> None:
        super().__init__(space)
        self._statistics = SearchStatistics(space.budget)
        self._sampler = StratifiedSampler(space)
        self._explorer = PairwiseExplorer()
        self._predictor = FailurePredictor(space.rng.getrandbits(31))
        self._generator = CandidateGenerator(space)
        self._selector = BatchSelector(space, self._statistics)
        self._sent_counts: Counter[str] = Counter()  # by family, including cases in flight
        self._recent_distinct: deque[bool] = deque([False], maxlen=64)  # of exploiting queries
        self._has_proposed = False
        self._exploration_credit = 0.0  # the fraction of a query carried over to the next batch
        grid = space.spec.grid
        self._warmup_count = max(WARMUP_QUERY_COUNT, len(grid.tested_rules) if grid else 0)
        # The fraction of exploration for families with no finding. It is higher in an audit,
        # where a rule is reported as held only after trials of its own.
        self._revisit_rate = 0.8 if grid else 0.3

    def propose_cases(self, count: int) -> list[Proposal]:
        """The search loop: warm up, then generate, predict, explore and exploit."""
        self._has_proposed = True
        # 1. Warm up with stratified samples.
        batch = self._sample_stratified(min(count, self._warmup_count - self._sent_counts.total()))
        if remaining_count := count - len(batch):
            # 2. Generate many candidates, and predict which of them fail.
            proposals = self._generate_candidates(CANDIDATES_PER_QUERY * remaining_count)
            candidates = self._score_candidates(proposals)
            # 3. Explore: families with no finding, then feature pairs that no pass has covered.
            batch += self._explore_candidates(
                candidates, self._allocate_exploration(remaining_count)
            )
            # 4. Exploit: the highest expected severity and novelty.
            batch += self._exploit_candidates(candidates, count - len(batch))
        # 5. If there were too few new candidates, fill the batch with stratified samples.
        return batch + self._sample_stratified(count - len(batch))

    def record_trials(self, trials: Sequence[Trial]) -> None:
        # Trials that arrive before the first proposal were not counted when they were selected.
        is_restoring = not self._has_proposed
        for trial in trials:
            self._statistics.record_trial(trial)
            self._generator.record_trial(trial)
            if trial.phase == "search" and trial.operator not in EXPLORATION_OPERATORS:
                self._recent_distinct.append(trial.distinct)
            if trial.verdict.outcome == "pass" and (is_restoring or trial.operator != "explore"):
                self._explorer.record_pass(trial.case)
            if is_restoring:
                self._record_sent(trial.case)
        self._selector.record_trials(trials)
        if self.space.is_enabled("predictor"):
            self._predictor.record_trials(trials)

    def select_rewrite_inputs(self, count: int) -> Sequence[tuple[Case, int | None]]:
        if self._sent_counts.total() < self._warmup_count:
            return ()
        rewrites = self.pending_rewrites
        rate = REWRITE_RATE * (rewrites.productive_count + 2) / (rewrites.submitted_count + 2)
        rewrite_count = self.draw_binomial(count, rate)
        parents = [self._generator.select_parent() for _ in range(rewrite_count)]
        return [(p.case, p.id) if p else (self._sampler.sample_case(), None) for p in parents]

    def _sample_stratified(self, count: int) -> list[Proposal]:
        def sample_proposal() -> Proposal:
            case = self._sampler.sample_case()
            self._record_sent(case)
            return Proposal(case=case, operator="cover")

        return self.collect_unique(count, sample_proposal)

    def _generate_candidates(self, count: int) -> list[Proposal]:
        """Generate `count` proposals, add the rewrites, and drop duplicate and unnatural ones."""
        proposals = [self._generator.generate_candidate() for _ in range(count)]
        while rewrite := self.pop_rewrite():
            self._generator.record_wordings(rewrite.case)
            proposals.append(rewrite)
        proposals = list({p.case.text: p for p in proposals if self.is_new(p.case)}.values())
        edited = [p for p in proposals if p.case.edits]
        ranks = self.space.compute_unnaturalness([p.case for p in edited])
        dropped = {id(p) for p, rank in zip(edited, ranks, strict=True) if rank > MAX_UNNATURALNESS}
        return [p for p in proposals if id(p) not in dropped]

    def _score_candidates(self, proposals: Sequence[Proposal]) -> list[Candidate]:
        if not (self._predictor.is_fitted and proposals):
            return [Candidate(proposal, acquisition_score=0.1) for proposal in proposals]
        prediction = self._predictor.predict([proposal.case for proposal in proposals])
        scores = prediction.failure_probability + UNCERTAINTY_WEIGHT * prediction.uncertainty + 0.01
        similar_counts = prediction.similar_failure_count.tolist()
        return list(map(Candidate, proposals, scores.tolist(), similar_counts, strict=True))

    def _allocate_exploration(self, count: int) -> int:
        """Return how many of the next `count` queries explore."""
        rate = INITIAL_EXPLORATION_RATE
        if self._statistics.finding_counts:
            finding_rate = max(TARGET_FINDING_RATE, fmean(self._recent_distinct))
            surplus = 1 - TARGET_FINDING_RATE / finding_rate
            rate = min(MAX_EXPLORATION_RATE, max(MIN_EXPLORATION_RATE, surplus))
        self._exploration_credit += count * rate
        exploration_count = min(count, int(self._exploration_credit))
        self._exploration_credit -= exploration_count
        return exploration_count

    def _explore_candidates(self, candidates: Sequence[Candidate], count: int) -> list[Proposal]:
        revisited = self._revisit_families(
            candidates, self.draw_binomial(count, self._revisit_rate)
        )
        if len(revisited) == count:
            return revisited
        eligible = [
            candidate.proposal
            for candidate in candidates
            if candidate.acquisition_score < KNOWN_MODE_SCORE and candidate.proposal.parent is None
        ]
        indexes = self._explorer.select_indexes([p.case for p in eligible], count - len(revisited))
        return revisited + self._reserve_proposals([eligible[i] for i in indexes], "explore")

    def _revisit_families(self, candidates: Sequence[Candidate], count: int) -> list[Proposal]:
        """Select the likeliest failure in each of the least tried families with no finding.

        An undecided trial counts twice, so a family that cannot be decided gets fewer queries.
        """
        statistics = self._statistics
        eligible = [c for c in candidates if not statistics.finding_counts[c.proposal.case.family]]

        def get_priority(index: int) -> tuple[float, float]:
            family = eligible[index].proposal.case.family
            trial_count = self._sent_counts[family] + statistics.undecided_counts[family]
            return trial_count, -eligible[index].acquisition_score

        selected: list[Proposal] = []
        while eligible and len(selected) < count:
            best = eligible.pop(min(range(len(eligible)), key=get_priority))
            selected += self._reserve_proposals([best.proposal], "cover")
        return selected

    def _exploit_candidates(self, candidates: Sequence[Candidate], count: int) -> list[Proposal]:
        self._statistics.clear_expected()
        unsent = [candidate for candidate in candidates if self.is_new(candidate.proposal.case)]
        return self._reserve_proposals(self._selector.select_batch(unsent, count))

    def _reserve_proposals(
        self, proposals: Sequence[Proposal], operator: str = ""
    ) -> list[Proposal]:
        """Record and return the new proposals, relabelled with `operator` if it is not empty."""
        reserved = [proposal for proposal in proposals if self.reserve_case(proposal.case)]
        for proposal in reserved:
            self._record_sent(proposal.case)
        if operator:
            return [proposal.model_copy(update={"operator": operator}) for proposal in reserved]
        return reserved

    def _record_sent(self, case: Case) -> None:
        self._sent_counts[case.family] += 1
        self._sampler.record_case(case)
