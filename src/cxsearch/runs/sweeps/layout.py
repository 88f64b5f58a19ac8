"""A sweep's jobs and their budgets, which are fixed when the sweep starts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path, PurePath
from random import Random

from pydantic import ValidationError

from cxsearch.core.chat import Role
from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_text
from cxsearch.core.values import FrozenModel
from cxsearch.models.config import ModelConfig
from cxsearch.runs.plan import Plan, RolePlan
from cxsearch.runs.record import Header, RunRecord, SpecRecord
from cxsearch.runs.roles import get_max_judge_calls
from cxsearch.runs.settings import Settings
from cxsearch.runs.store import SWEEP
from cxsearch.runs.sweeps.sweep_file import SweepOptions

JOBS = "jobs"


class SweepTarget(FrozenModel):
    """The initial state of a run of all the specifications against one target."""

    header: Header
    records: tuple[SpecRecord, ...]
    plan: Plan


class Job(FrozenModel):
    number: int
    target: int  # index into `Layout.targets`
    label: str  # shared by the jobs of one specification and target, which are merged
    record: SpecRecord
    seed: int
    writer_budget: int
    lead: int  # number of the first job with this label, which fixes level, rules and cells

    def get_directory(self, sweep_directory: Path) -> Path:
        return sweep_directory / JOBS / str(self.number)


class Layout(FrozenModel):
    shape: SweepOptions
    targets: tuple[SweepTarget, ...]
    jobs: tuple[Job, ...]
    on_ray: bool

    def get_settings(self, job: Job) -> Settings:
        changes = {
            "specs": (job.record.reference,),
            "seed": job.seed,
            "budget": job.record.budget,
            "writer_budget": job.writer_budget,
        }
        return self.targets[job.target].header.settings.model_copy(update=changes)

    def group_jobs(self) -> dict[str, list[Job]]:
        groups: dict[str, list[Job]] = {}
        for job in self.jobs:
            groups.setdefault(job.label, []).append(job)
        return groups

    def build_header(self) -> Header:
        """The header of the merged run. Its settings are those of the first target."""
        headers = [target.header for target in self.targets]
        writers = dict.fromkeys(header.writer for header in headers if header.writer)
        return headers[0].model_copy(
            update={
                "target": ", ".join(dict.fromkeys(header.target for header in headers)),
                "writer": ", ".join(writers) or None,
                "judges": tuple(dict.fromkeys(j for header in headers for j in header.judges)),
            }
        )

    def estimate_call_cost(self, job: Job) -> float:
        """The estimated USD per target call, including writer and judge calls."""
        plan = self.targets[job.target].plan
        return (plan.estimated_cost_usd or 0) / sum(plan.budgets.values())

    def build_plan(self) -> Plan:
        calls = Counter[tuple[Role, str]]()
        costs: dict[tuple[Role, str], float | None] = {}
        for job in self.jobs:
            target_plan, budget = self.targets[job.target].plan, job.record.budget
            max_calls = {
                "target": budget,
                "writer": job.writer_budget,
                "judge": get_max_judge_calls(budget),
            }
            for role in target_plan.roles:
                key, cost = (role.role, role.model), role.estimated_cost_usd
                calls[key] += max_calls[role.role]
                share = budget / sum(target_plan.budgets.values())
                costs[key] = None if cost is None else (costs.get(key) or 0) + cost * share
        plans = [target.plan for target in self.targets]
        return Plan(
            budgets={
                label: sum(job.record.budget for job in jobs)
                for label, jobs in self.group_jobs().items()
            },
            roles=tuple(
                RolePlan(
                    role=role,
                    model=model,
                    most_calls=call_count,
                    estimated_cost_usd=costs[role, model],
                )
                for (role, model), call_count in calls.items()
            ),
            estimated_cost_usd=None
            if None in costs.values()
            else sum(filter(None, costs.values())),
            max_cost_usd=plans[0].max_cost_usd,
            rules=plans[0].rules,
            need_a_judge=tuple(dict.fromkeys(rule for plan in plans for rule in plan.need_a_judge)),
        )


def build_layout(options: SweepOptions, targets: Sequence[SweepTarget], *, on_ray: bool) -> Layout:
    if targets[0].header.system and len({target.header.system_sent for target in targets}) > 1:
        raise UsageError(
            "Some targets would be sent the system prompt, and some are apps with their own. "
            "Use a separate sweep for each kind, then `cxsearch compare`."
        )
    names = _build_short_names([target.header.settings.target for target in targets])
    combinations = [
        (index, record, seed, island)
        for index, target in enumerate(targets)
        for record in target.records
        for seed in options.seeds
        for island in range(options.islands)
    ]
    budgets = [
        share
        for _, record, _, _ in combinations[:: options.islands]
        for share in divide_budget(record.budget, [1] * options.islands)
    ]
    if options.total_budget and options.total_budget < sum(budgets):
        budgets = divide_budget(options.total_budget, budgets)
    if not all(budgets):
        raise UsageError(
            f"{sum(budgets):,} calls are too few for {len(budgets):,} jobs. Raise the budget, or "
            "use fewer seeds or islands."
        )
    writer_budget = targets[0].header.settings.writer_budget
    writer_budgets = budgets if writer_budget is None else divide_budget(writer_budget, budgets)
    jobs, leads = [], dict[str, int]()
    for number, (index, record, seed, island) in enumerate(combinations):
        label = f"{record.name} @ {names[index]}" if len(targets) > 1 else record.name
        jobs.append(
            Job(
                number=number,
                target=index,
                label=label,
                record=record.model_copy(update={"budget": budgets[number]}),
                seed=Random(f"{seed}/island/{island}").getrandbits(48) if island else seed,
                writer_budget=writer_budgets[number],
                lead=leads.setdefault(label, number),
            )
        )
    return Layout(shape=options, targets=tuple(targets), jobs=tuple(jobs), on_ray=on_ray)


def read_layout(directory: Path) -> Layout:
    if not (directory / SWEEP).is_file():
        raise UsageError(
            f"{directory} is a run and not a sweep. Continue it with `cxsearch resume`."
        )
    try:
        return Layout.model_validate_json(read_text(directory / SWEEP))
    except ValidationError:
        raise UsageError(
            f"{directory / SWEEP} is corrupt, so the sweep cannot be continued."
        ) from None


def with_target_header(
    run: RunRecord, trial_ids: Sequence[str], *, target_named: bool
) -> RunRecord:
    """For a sweep, `run` with the header of the target of `trial_ids`. Otherwise, `run`."""
    if not (run.directory / SWEEP).is_file():
        return run
    layout = read_layout(run.directory)
    labels = {trial.case.spec for trial in run.results if str(trial.id) in trial_ids}
    target_indexes = {job.target for job in layout.jobs if job.label in labels or not labels}
    if len(target_indexes) > 1 and not target_named:
        raise UsageError(f"{run.directory} is a sweep of several targets. Name one with --target.")
    return replace(run, header=layout.targets[min(target_indexes, default=0)].header)


def divide_budget(total: int, weights: Sequence[int]) -> list[int]:
    """Integer shares proportional to `weights`, whose sum is exactly `total`."""
    weight_sum = sum(weights)
    bounds = (-(-total * cumulative // weight_sum) for cumulative in accumulate(weights, initial=0))
    return [end - start for start, end in pairwise(bounds)]


def _build_short_names(targets: Sequence[ModelConfig]) -> list[str]:
    """Labels appear in exports, so they contain no URL and no local directory."""
    name_counts, names = Counter[str](), []
    for target in targets:
        name = PurePath(target.reference.name).name
        name_counts[name] += 1
        names.append(f"{name} #{name_counts[name]}" if name_counts[name] > 1 else name)
    return names
