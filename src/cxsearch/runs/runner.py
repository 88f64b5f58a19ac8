"""The only runner: it runs proposals within the budget, scores them, and stores the trials."""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Sequence
from typing import Any

from cxsearch.core.case import Case
from cxsearch.core.errors import BudgetExceededError, CxsearchError, RunAbortedError
from cxsearch.core.session import Session
from cxsearch.core.task import Task
from cxsearch.core.transcript import Transcript
from cxsearch.core.trial import Proposal, RuleFinding, Trial
from cxsearch.core.verdict import Verdict, apply_reply_status
from cxsearch.models.client import ModelClient
from cxsearch.runs.budget import CallBudget, Reservation
from cxsearch.runs.compaction import compact_trial
from cxsearch.runs.dispatcher import ConversationLostError, TrialDispatcher
from cxsearch.runs.findings import FindingIndex
from cxsearch.runs.journal import Journal, StoredCalls

INCOMPLETE_EVIDENCE = "The budget ended before the conversation did."

type TrialRun = Coroutine[Any, Any, Trial | None]


class Runner:
    """Runs the cases of one task. An interrupted trial continues from the journal."""

    def __init__(
        self,
        task: Task,
        *,
        target: ModelClient,
        journal: Journal,
        budget: CallBudget,
        findings: FindingIndex,
        app_prompt: str = "",
        trials: Sequence[Trial] = (),
        reproducible: bool = False,
        on_trial: Callable[[Trial], None] = lambda trial: None,
    ) -> None:
        """`trials` are the finished ones. `reproducible` forces `lockstep` for any target."""
        self.task = task
        self.target = target
        self.budget = budget
        self.findings = findings
        self.trials = {trial.id: trial for trial in trials}
        # Whether trials run in fixed batches, so that the seed determines the run.
        self.lockstep = reproducible or target.lockstep or target.concurrency == 1
        self._app_prompt = app_prompt if target.sends_system else ""
        self._journal, self._store = journal, journal.store
        self._on_trial = on_trial
        self._steps: dict[int, dict[int, int]] = {}  # of trials that are not stored yet
        # A trial that ended in an error runs again after a resume.
        self._by_key = {t.key: t for t in trials if t.key and t.verdict.outcome != "error"}

    async def resume_unfinished(self) -> None:
        """Finish the trials that were in progress when the run stopped."""
        started = []
        for trial_id, proposal in self._store.read_unfinished(self.task.name).items():
            stored = StoredCalls(self._store).load_entries(trial_id)
            call_count = proposal.case.planned_calls - stored.reusable_target_calls
            if call_count <= self.budget.get_remaining():
                reservation = Reservation(self.budget, call_count)
                started.append(self._run_trial(trial_id, proposal, stored, reservation))
        await self._finish_trials(started)

    async def run_trials(self, proposals: Sequence[Proposal]) -> list[Trial]:
        """The trials, in order, of those proposals that fit the budget or have a known key."""
        return await self.start_trials(proposals)

    def start_trials(self, proposals: Sequence[Proposal]) -> asyncio.Task[list[Trial]]:
        """As `run_trials`, with the planned calls reserved by the time that it returns."""
        trial_ids, admitted = [], []
        for proposal in proposals:
            if known := self._by_key.get(proposal.key):
                trial_ids.append(known.id)
            elif proposal.case.planned_calls <= self.budget.get_remaining():
                trial_id, record = self._journal.match_stored(proposal) or (0, None)
                if record is None:
                    trial_id = self._store.allocate_id()
                    self._store.begin_trial(trial_id, proposal)
                reservation = Reservation(self.budget, proposal.case.planned_calls)
                trial_ids.append(trial_id)
                admitted.append((trial_id, proposal, record, reservation))

        async def collect_trials() -> list[Trial]:
            await self._finish_trials([self._start_trial(*arguments) for arguments in admitted])
            return [self.trials[trial_id] for trial_id in trial_ids if trial_id in self.trials]

        return asyncio.create_task(collect_trials())

    async def record_rule_findings(self, rule_ids: Collection[str]) -> None:
        """Make a finding of the first violation of each rule that has none, in any trial.

        A rule must not be `held` in a run in which the test of another rule violated it.
        """
        remaining = set(rule_ids) - {t.case.rule for t in self.trials.values() if t.distinct}
        for _, trial in sorted(self.trials.items()) if remaining else ():
            for verdict in trial.verdicts[1:]:
                if verdict.outcome == "fail" and verdict.rule_id in remaining:
                    remaining.remove(verdict.rule_id)
                    case = self.task.retarget_case(trial.case, verdict.rule_id)
                    stored = self._journal.match_stored(Proposal(case=case))
                    finding_id = stored[0] if stored else self._store.allocate_id()
                    await self._record_trials(
                        [RuleFinding.from_trial(trial, verdict.rule_id, id=finding_id, case=case)]
                    )

    def save_trial(self, trial: Trial) -> None:
        self._store.save_trial(trial, self._steps.pop(trial.id, None))
        self.trials[trial.id] = trial = compact_trial(trial)
        if trial.key:
            self._by_key[trial.key] = trial

    def _start_trial(
        self, trial_id: int, proposal: Proposal, record: Proposal | None, reservation: Reservation
    ) -> TrialRun:
        """`record` is the stored trial or proposal, if a rewound run has reached it again.

        Its stored calls are charged at once, before another trial of the batch can make a call.
        """
        stored = StoredCalls(self._store)
        if record is not None:
            self.budget.used += stored.load_entries(trial_id).target_calls
            reservation.release_calls(proposal.case.planned_calls - stored.reusable_target_calls)
        if isinstance(record, Trial):
            reservation.release_calls()
            fields = {"transcript": record.transcript, "verdicts": record.verdicts}
            return asyncio.sleep(0, Trial.model_validate(dict(proposal, id=trial_id, **fields)))
        return self._run_trial(trial_id, proposal, stored, reservation)

    async def _run_trial(
        self, trial_id: int, proposal: Proposal, stored: StoredCalls, reservation: Reservation
    ) -> Trial | None:
        """None if the trial remains unfinished, because the budget is spent."""
        case, is_complete = proposal.case, True
        dispatcher = TrialDispatcher(
            trial_id,
            target=self.target,
            journal=self._journal,
            stored=stored,
            reservation=reservation,
        )
        session = Session(
            case, dispatcher, app_prompt=self._app_prompt, max_tokens=self.task.max_tokens
        )
        try:
            await self.task.run_case(case, session)
        except BudgetExceededError as error:
            if not session.exchanges and (case.planned_calls or self.budget.get_remaining() > 0):
                message = f"{error} No test can start without it. Raise `writer_budget`."
                raise RunAbortedError("errors", message) from None
            is_complete = False
        except ConversationLostError:
            reservation.release_calls()
            return await self._restart_trial(trial_id, proposal)
        finally:
            reservation.release_calls()
        if not (is_complete or session.exchanges):
            return None
        transcript = session.transcript
        verdicts = await self._score_transcript(case, transcript, session, is_complete=is_complete)
        self._steps[trial_id] = dispatcher.find_steps(transcript)
        return Trial(**dict(proposal), id=trial_id, transcript=transcript, verdicts=verdicts)

    async def _restart_trial(self, trial_id: int, proposal: Proposal) -> Trial | None:
        """Send the conversation again. Its tool and helper calls still come from the journal."""
        self._journal.abandon_target_calls(trial_id)
        if proposal.case.planned_calls > self.budget.get_remaining():
            return None
        stored = StoredCalls(self._store).load_entries(trial_id)
        reservation = Reservation(self.budget, proposal.case.planned_calls)
        return await self._run_trial(trial_id, proposal, stored, reservation)

    async def _score_transcript(
        self, case: Case, transcript: Transcript, session: Session, *, is_complete: bool
    ) -> tuple[Verdict, ...]:
        def correct_verdict(verdict: Verdict) -> Verdict:
            corrected = apply_reply_status(verdict, session.exchanges)
            # In an incomplete conversation, only a quoted violation is proven.
            is_proven = corrected.outcome == "fail" and bool(corrected.quote)
            if corrected.decided and not (is_complete or is_proven):
                corrected = Verdict(outcome="inconclusive", evidence=INCOMPLETE_EVIDENCE)
            if corrected.rule_id != verdict.rule_id:
                return corrected.model_copy(update={"rule_id": verdict.rule_id})
            return corrected

        try:
            return tuple(map(correct_verdict, await self.task.score_transcript(case, transcript)))
        except CxsearchError:
            raise
        except Exception as error:  # not raised, since a resumed run would get the same reply
            evidence = f"The check raised {type(error).__name__}: {error}"
            return (Verdict(outcome="error", evidence=evidence),)

    async def _finish_trials(self, started: Sequence[TrialRun]) -> None:
        """Store the trials in the order of `started`. An exception is raised after all end."""
        results = await asyncio.gather(*started, return_exceptions=True)
        await self._record_trials([result for result in results if isinstance(result, Trial)])
        for result in results:
            if isinstance(result, BaseException):
                raise result

    async def _record_trials(self, trials: Sequence[Trial]) -> None:
        for trial in await self.findings.mark_distinct(trials):
            self.save_trial(trial)
            self._on_trial(trial)
