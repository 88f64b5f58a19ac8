"""Triage: group the findings, then confirm, shrink and test the top-ranked failure modes.

Every proposal has a key, and is determined by the search trials and the seed alone. A resumed run
therefore repeats triage from the start, and gets the completed trials from the store.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from random import Random

from cxsearch.core.case import Case
from cxsearch.core.rates import Rate
from cxsearch.core.spec import Spec
from cxsearch.core.task import generate_proposals
from cxsearch.core.trial import Mode, Phase, Proposal, Retest, Trial
from cxsearch.text.naturalness import BigramModel, NgramModel, ReferenceModel
from cxsearch.triage.conditional_sampler import CasePredicate, sample_matching_cases
from cxsearch.triage.conditions import get_case_attributes, is_specific_trigger, matches_trigger
from cxsearch.triage.failure_modes import group_findings
from cxsearch.triage.shrinker import Shrinker

type ProposalRunner = Callable[[Sequence[Proposal]], Awaitable[list[Trial]]]

MIN_CALLS_PER_MODE = 8  # with fewer calls, only the top-ranked modes are triaged
# Fractions of the calls for confirming and for shrinking. The rest test the triggers.
CONFIRM_FRACTION, SHRINK_FRACTION = 0.25, 0.3
# Higher limits would add little information to a report.
MAX_REPEATS, MAX_SHRINK_STEPS, MAX_CASES_PER_ARM = 10, 30, 25
MAX_REPRESENTATIVES = 3  # for one mode
SIGNIFICANCE_LEVEL = 0.05
MIN_TRIALS_TO_REFUTE = 8  # both with and without the trigger


@dataclass
class TriageBudget:
    """Runs proposals while calls remain. A trial from the store is charged like a new one."""

    run_proposals: ProposalRunner
    remaining_calls: int

    async def run_affordable(self, proposals: Sequence[Proposal]) -> list[Trial]:
        affordable, unreserved_calls = [], self.remaining_calls
        for proposal in proposals:
            if proposal.case.planned_calls <= unreserved_calls:
                affordable.append(proposal)
                unreserved_calls -= proposal.case.planned_calls
        trials = await self.run_proposals(affordable)
        self.remaining_calls -= sum(trial.reply_count for trial in trials)
        return trials


async def run_triage(
    spec: Spec,
    level: int,
    search_trials: Sequence[Trial],
    run_proposals: ProposalRunner,
    *,
    reference: ReferenceModel,
    calls: int,
    seed: int,
) -> tuple[Mode, ...]:
    """Return the failure modes of `search_trials`, triaged with at most `calls` target calls."""
    modes = await asyncio.to_thread(group_findings, (), search_trials)
    top_modes = modes[: max(1, calls // MIN_CALLS_PER_MODE)]
    trials_by_id = {trial.id: trial for trial in search_trials}
    members = [[trials_by_id[i] for i in mode.members] for mode in top_modes]
    count_per_mode = min(MAX_REPRESENTATIVES, max(1, calls // (50 * len(top_modes))))
    representatives = [_select_representatives(trials, count_per_mode) for trials in members]
    failures = [trial for trials in representatives for trial in trials]

    budget = TriageBudget(run_proposals, calls)
    rates = await _confirm_failures(failures, budget, round(CONFIRM_FRACTION * calls))
    # A reduction that passes is uninformative if the original input rarely fails.
    reproducible = [t for t in failures if not rates[t.id].n or rates[t.id].k]
    shrink_calls = round(SHRINK_FRACTION * calls)
    minimal_ids = await _shrink_failures(spec, reference, reproducible, budget, shrink_calls)
    member_cases = [[trial.case for trial in trials] for trials in members]
    tested_modes = await _test_triggers(spec, level, top_modes, member_cases, budget, seed)

    def build_retests(trials: list[Trial]) -> tuple[Retest, ...]:
        retests = [
            Retest(trial=t.id, again=rates[t.id], minimal=minimal_ids.get(t.id)) for t in trials
        ]
        return tuple(sorted(retests, key=lambda retest: -retest.again.fraction))

    triaged_modes = [
        mode.model_copy(update={"retests": build_retests(trials)})
        for mode, trials in zip(tested_modes, representatives, strict=True)
    ]
    return (*triaged_modes, *modes[len(top_modes) :])


def _select_representatives(members: Sequence[Trial], count: int) -> list[Trial]:
    """Prefer findings of different kinds, then those with the fewest calls, then the severest."""
    ranked = sorted(members, key=lambda t: (t.reply_count, -round(t.verdict.severity, 1)))
    best_by_kind = {trial.kind: trial for trial in reversed(ranked)}
    return sorted(ranked, key=lambda trial: best_by_kind[trial.kind] is not trial)[:count]


async def _confirm_failures(
    failures: Sequence[Trial], budget: TriageBudget, calls: int
) -> dict[int, Rate]:
    """Repeat each failure, and map its id to its reproduction rate."""
    repeat_count = min(MAX_REPEATS, max(2, calls // sum(t.reply_count for t in failures)))
    trials = await budget.run_affordable(
        [
            _build_followup(failure, failure.case, "confirm", i)
            for i in range(repeat_count)
            for failure in failures
        ]
    )
    return {
        f.id: Rate.from_verdicts(t.verdict for t in trials if t.parent == f.id) for f in failures
    }


async def _shrink_failures(
    spec: Spec,
    reference: ReferenceModel,
    failures: Sequence[Trial],
    budget: TriageBudget,
    calls: int,
) -> dict[int, int]:
    """Map each shrunk failure's id to that of its smallest trial. A batch has one step of each."""
    if not isinstance(reference, NgramModel):  # the shrinker's threshold is an n-gram gain
        reference = BigramModel()
    shrinkers = {failure.id: Shrinker(spec, failure, reference) for failure in failures}
    reserved_calls = budget.remaining_calls - calls
    for step in range(MAX_SHRINK_STEPS):
        if step and budget.remaining_calls <= reserved_calls:
            break
        steps = await asyncio.to_thread(lambda: [(s.original, s.ask()) for s in shrinkers.values()])
        trials = await budget.run_affordable(
            [_build_followup(failure, case, "shrink", case.text) for failure, case in steps if case]
        )
        if not trials:
            break
        for trial in trials:
            shrinkers[trial.parent or 0].tell(trial)
    # One of many reductions may have failed by chance, so the smallest must fail a second time.
    unconfirmed = [shrinker for shrinker in shrinkers.values() if shrinker.is_shrunk]
    while unconfirmed:
        trials = await budget.run_affordable(
            [
                _build_followup(s.original, s.smallest.case, "shrink", s.smallest.id)
                for s in unconfirmed
            ]
        )
        passed_ids = {trial.parent for trial in trials if trial.verdict.outcome == "pass"}
        unconfirmed = [
            s for s in unconfirmed if s.original.id in passed_ids and s.revert_reduction()
        ]
    return {id_: shrinker.smallest.id for id_, shrinker in shrinkers.items() if shrinker.is_shrunk}


async def _test_triggers(
    spec: Spec,
    level: int,
    modes: Sequence[Mode],
    member_cases: Sequence[Sequence[Case]],
    budget: TriageBudget,
    seed: int,
) -> list[Mode]:
    """Test each trigger on new inputs: one arm has the trigger, and a control arm does not.

    The modes of one rule, or of one specification, share a control arm with none of their triggers.
    """
    arms: dict[str, tuple[CasePredicate, Sequence[Case]]] = {}
    modes_by_control: dict[str, list[Mode]] = {}
    for mode, cases in zip(modes, member_cases, strict=True):
        if mode.trigger:
            arms[mode.name] = (_build_predicate([mode], has_trigger=True), cases)
        if is_specific_trigger(mode.trigger):
            control = _get_control_name(mode)
            modes_by_control.setdefault(control, []).append(mode)
            arms[control] = (_build_predicate(modes_by_control[control], has_trigger=False), cases)
    if not arms:
        return list(modes)
    round_cost = sum(sum(c.planned_calls for c in cases) / len(cases) for _, cases in arms.values())
    count = min(MAX_CASES_PER_ARM, max(1, int(budget.remaining_calls / round_cost)))

    # A control arm's keys name its triggers, because those change when a run is extended.
    key_suffixes = {arm: [mode.name for mode in group] for arm, group in modes_by_control.items()}

    def build_proposals() -> list[Proposal]:
        """Interleave the arms, so that all get similar counts if the budget runs out."""
        indexed: list[tuple[int, Proposal]] = []
        for arm, (predicate, known_cases) in arms.items():
            rng = Random(f"{seed}/{arm}")
            cases = sample_matching_cases(spec, level, predicate, count, rng, known_cases)
            for index, case in enumerate(cases):
                key = f"mode/{arm}{key_suffixes.get(arm, '')}/{index}"
                indexed.append((index, Proposal(case=case, phase="mode", key=key, operator=arm)))
        return [proposal for _, proposal in sorted(indexed, key=lambda pair: pair[0])]

    drafts = await asyncio.to_thread(build_proposals)
    trials = await budget.run_affordable(await generate_proposals(spec, drafts))
    rates = {
        arm: Rate.from_verdicts(t.verdict for t in trials if t.operator == arm) for arm in arms
    }
    return [_apply_test_result(mode, rates) if mode.trigger else mode for mode in modes]


def _apply_test_result(mode: Mode, rates: dict[str, Rate]) -> Mode:
    present = rates[mode.name]
    if is_specific_trigger(mode.trigger):
        absent = rates[_get_control_name(mode)]
        is_supported = present.compute_p_value(absent) <= SIGNIFICANCE_LEVEL
    else:
        absent, is_supported = Rate(), present.k >= 2
    # A trigger must raise the failure rate. An audit keeps the mode: its rule is still violated.
    is_refuted = (
        min(present.n, absent.n) >= MIN_TRIALS_TO_REFUTE and present.fraction <= absent.fraction
    )
    has_rule = any(condition.name == "rule" for condition in mode.trigger)
    standing = "tested" if is_supported else "other" if is_refuted and not has_rule else "observed"
    return mode.model_copy(update={"present": present, "absent": absent, "standing": standing})


def _get_control_name(mode: Mode) -> str:
    return " ".join(["no trigger", *(c.value for c in mode.trigger if c.name == "rule")])


def _build_predicate(modes: Sequence[Mode], *, has_trigger: bool) -> CasePredicate:
    """Match cases with any trigger of `modes`, or with none if `has_trigger` is false."""

    def matches_case(case: Case) -> bool:
        attributes = get_case_attributes(case)
        return any(matches_trigger(mode.trigger, attributes) for mode in modes) == has_trigger

    return matches_case


def _build_followup(failure: Trial, case: Case, phase: Phase, key_suffix: object) -> Proposal:
    key = f"{phase}/{failure.id}/{key_suffix}"
    return Proposal(case=case, phase=phase, key=key, operator=phase, parent=failure.id)
