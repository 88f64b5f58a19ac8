"""The pilot: a few cases at each level, to find the hardest that the target mostly passes."""

from random import Random

from cxsearch.core.rates import Rate
from cxsearch.core.spec import Spec
from cxsearch.core.task import generate_proposals
from cxsearch.core.trial import Proposal
from cxsearch.runs.runner import Runner

MAX_BUDGET_FRACTION = 0.2
MIN_CASES, MAX_CASES = 3, 16  # per level
MIN_PASS_RATE = 2 / 3  # among decided trials


async def pick_level(spec: Spec, runner: Runner, seed: int) -> int:
    chosen_level = 1
    if len(spec.levels) == 1:
        return chosen_level
    calls_per_level = max(MIN_CASES, MAX_BUDGET_FRACTION * runner.budget.limit / len(spec.levels))
    remaining_calls = MAX_BUDGET_FRACTION * runner.budget.limit + 1
    for level in range(1, len(spec.levels) + 1):
        rng = Random(f"{seed}/{spec.name}/pilot/{level}")
        cases = [spec.build_case(rng, level) for _ in range(MAX_CASES)]
        total_calls = sum(case.planned_calls for case in cases)
        cases = cases[: max(MIN_CASES, int(calls_per_level * MAX_CASES / total_calls))]
        remaining_calls -= sum(case.planned_calls for case in cases)
        if remaining_calls < 0:
            break
        drafts = [
            Proposal(case=case, phase="pilot", key=f"pilot/{level}/{index}", operator="generate")
            for index, case in enumerate(cases)
        ]
        trials = await runner.run_trials(await generate_proposals(spec, drafts))
        rate = Rate.from_verdicts(trial.verdict for trial in trials)
        if not trials or 2 * rate.n < len(trials) or 1 - rate.fraction < MIN_PASS_RATE - 1e-9:
            break
        chosen_level = level
    return chosen_level
