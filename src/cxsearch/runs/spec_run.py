"""The phases of one specification: pilot, search, triage, and search with the remaining calls."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from cxsearch.core.spec import Spec
from cxsearch.core.trial import RuleFinding, Trial
from cxsearch.core.values import BinaryModel
from cxsearch.runs.budget import CallBudget
from cxsearch.runs.findings import FindingIndex
from cxsearch.runs.journal import Journal, JournalMismatchError
from cxsearch.runs.pilot import pick_level
from cxsearch.runs.progress import Progress, ProgressListener
from cxsearch.runs.record import SpecRecord, TriagePlan
from cxsearch.runs.roles import ModelRoles
from cxsearch.runs.runner import Runner
from cxsearch.runs.search_loop import SearchLoop
from cxsearch.runs.settings import Settings
from cxsearch.search.space import SearchSpace
from cxsearch.search.strategies import STRATEGIES
from cxsearch.search.voronoi import Voronoi, get_voronoi
from cxsearch.triage.failure_modes import group_findings
from cxsearch.triage.pipeline import run_triage

# Triage starts at the first of these fractions of the budget at which there is a finding.
TRIAGE_START_FRACTIONS = (0.75, 0.9, 0.96)


class SharedState(BinaryModel):
    """What a sweep's jobs for one specification and target must share in order to be merged."""

    level: int
    state: JsonValue  # such as an audit's rules
    cells: bytes | None  # the Voronoi centroids; None for an audit


@dataclass(frozen=True)
class JobOptions:
    """Makes a run a job of a sweep, whose result must not depend on how often it is stopped."""

    shared_state: SharedState | None  # None for the first job, which passes it to `publish_state`
    publish_state: Callable[[SharedState], None]


class SpecRun:
    """Each phase is skipped or continued according to the store, so `run` also resumes."""

    def __init__(
        self,
        spec: Spec,
        record: SpecRecord,
        trials: Sequence[Trial],
        *,
        settings: Settings,
        roles: ModelRoles,
        journal: Journal,
        listener: ProgressListener,
        job: JobOptions | None = None,
    ) -> None:
        self._spec, self._record, self._settings, self._job = spec, record, settings, job
        self._roles, self._journal, self._listener = roles, journal, listener
        self._activity = ""
        self.runner = self._build_runner(trials, journal.store.count_target_calls(spec.name))

    async def run(self) -> bool:
        """Spend the budget. Returns False if the specification ran out of new inputs first.

        A job restarts from its seed and is answered from the journal until it has caught up. If
        it diverges from the journal, it resumes from its stored trials like any other run.
        """
        if self._job:
            runner, record = self.runner, self._record
            self._journal.rewind_to_start(self._spec.name, runner.trials.values())
            self.runner = self._build_runner((), 0, reproducible=True)
            self._record = record.model_copy(update={"level": None, "triage": None, "modes": ()})
            try:
                has_spent_budget = await self._run_phases()
                if not self._journal.is_catching_up:
                    return has_spent_budget
            except JournalMismatchError:
                pass
            self._journal.cancel_rewind()
            self.runner, self._record = runner, record
        return await self._run_phases()

    def report_progress(self, activity: str = "") -> None:
        self._activity = activity or self._activity
        budget, findings = self.runner.budget, self.runner.findings
        counts = budget.used, budget.limit, findings.count, len(findings.cells)
        self._listener.on_progress(Progress(self._spec.name, self._activity, *counts))

    def _build_runner(
        self, trials: Sequence[Trial], used_calls: int, *, reproducible: bool = False
    ) -> Runner:
        return Runner(
            self._spec,
            target=self._roles.target,
            journal=self._journal,
            budget=CallBudget(self._record.budget, used_calls),
            findings=FindingIndex(self._roles.embedder, trials),
            app_prompt=self._spec.context.system,
            trials=trials,
            reproducible=reproducible,
            on_trial=lambda trial: self.report_progress(),
        )

    async def _run_phases(self) -> bool:
        spec, runner, settings = self._spec, self.runner, self._settings
        self.report_progress("preparing")
        await spec.prepare_state()
        self._update_record(
            levels=spec.levels,
            grid=spec.grid,
            secrets=spec.get_secrets(),
            state=to_jsonable_python(spec.get_state()),
        )
        if not self._journal.is_catching_up:
            await runner.resume_unfinished()
        if self._record.level is None or not any(t.verdict.decided for t in runner.trials.values()):
            self.report_progress("pilot")
            level = settings.level or await pick_level(spec, runner, settings.seed)
            self._update_record(level=min(level, len(spec.levels)))
        space = await self._build_search_space()
        strategy = STRATEGIES[settings.strategy](space)
        for trial in self._get_trials("pilot", "search", "mode"):
            strategy.tell(trial)
        search = SearchLoop(runner, strategy)
        if not settings.search_only:
            for trial in await self._search_and_triage(search, space.level):
                strategy.tell(trial)
        await self._search_until(search, runner.budget.limit)
        await strategy.pending_rewrites.close(wait=True)
        trials = self._get_trials("pilot", "search", "mode")
        modes = await asyncio.to_thread(group_findings, self._record.modes, trials)
        self._update_record(modes=modes, other_rules_scored=True)
        self.report_progress("done")
        return not (search.exhausted and runner.budget.get_remaining() > 0)

    async def _search_until(self, search: SearchLoop, call_limit: int) -> None:
        self.report_progress("searching")
        await search.run_until(call_limit)
        if grid := self._spec.grid:
            if not self._record.other_rules_scored:
                self._score_other_rules()
            await self.runner.record_rule_findings([rule.id for rule in grid.tested_rules])

    def _score_other_rules(self) -> None:
        """Add the verdicts that trials migrated from format version 1 may lack."""
        for trial in list(self.runner.trials.values()):
            if not isinstance(trial, RuleFinding):
                verdicts = self._spec.check_other_rules(trial.case, trial.exchanges)
                by_rule = {verdict.rule_id: verdict for verdict in (*verdicts, *trial.verdicts[1:])}
                if len(by_rule) >= len(trial.verdicts):
                    update = {"verdicts": (trial.verdict, *by_rule.values())}
                    self.runner.save_trial(trial.model_copy(update=update))

    async def _build_search_space(self) -> SearchSpace:
        spec, roles, runner, settings = self._spec, self._roles, self.runner, self._settings
        level = self._record.level or 1
        voronoi = None if spec.grid else await self._get_voronoi(level)
        if self._job and not self._job.shared_state:
            cells = voronoi.to_bytes() if voronoi else None
            self._job.publish_state(SharedState(level=level, state=self._record.state, cells=cells))
        space = SearchSpace(
            spec=spec,
            level=level,
            budget=runner.budget.limit,
            settings=settings.search,
            rng=Random(f"{settings.seed}/{spec.name}/{len(runner.trials)}"),
            embedder=roles.embedder,
            reference=roles.reference,
            voronoi=voronoi,
            writer=spec.context.writer,
            lockstep=runner.lockstep,
        )
        runner.findings.get_cells = space.get_cells
        without_cell = [t for t in runner.trials.values() if t.distinct and t.cell is None]
        for trial in await asyncio.to_thread(runner.findings.assign_cells, without_cell):
            runner.save_trial(trial)
        return space

    async def _get_voronoi(self, level: int) -> Voronoi:
        self.report_progress("fitting cells")
        if self._job and (shared := self._job.shared_state) and shared.cells:
            voronoi = Voronoi.from_bytes(shared.cells)
        else:
            voronoi = await asyncio.to_thread(
                get_voronoi, self._spec, level, self._roles.embedder, self._settings.search.cells
            )
        self._update_record(cell_map=voronoi.map_coordinates.astype(float).round(3).tolist())
        return voronoi

    async def _search_and_triage(self, search: SearchLoop, level: int) -> list[Trial]:
        """Search until triage is due, and run it. Returns the trials that tested its triggers."""
        runner, budget = self.runner, self.runner.budget
        for fraction in TRIAGE_START_FRACTIONS:
            if self._record.triage is None:
                await self._search_until(search, round(fraction * budget.limit))
                if runner.findings.count:
                    used = sum(t.reply_count for t in self._get_trials("confirm", "shrink", "mode"))
                    calls = min(budget.get_remaining() + used, round(budget.limit * (1 - fraction)))
                    self._update_record(
                        triage=TriagePlan(last_trial=max(runner.trials), calls=calls)
                    )
        plan = self._record.triage
        if plan is None or plan.done:
            return []
        self.report_progress("triage")
        known_ids = set(runner.trials)
        searched = [t for t in self._get_trials("pilot", "search") if t.id <= plan.last_trial]
        modes = await run_triage(
            self._spec,
            level,
            searched,
            runner.run_trials,
            reference=self._roles.reference,
            calls=plan.calls,
            seed=self._settings.seed,
        )
        self._update_record(modes=modes, triage=plan.model_copy(update={"done": True}))
        return [trial for trial in self._get_trials("mode") if trial.id not in known_ids]

    def _get_trials(self, *phases: str) -> list[Trial]:
        return [trial for _, trial in sorted(self.runner.trials.items()) if trial.phase in phases]

    def _update_record(self, **changes: object) -> None:
        self._record = self._record.model_copy(update=changes)
        if not self._journal.is_catching_up:  # until then, the stored record is ahead of this one
            self._journal.store.save_spec(self._record)
