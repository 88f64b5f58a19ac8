"""The redacted results of a run, shared by the JUnit and SARIF exports.

Every string in a result has been redacted. Rules are identified only by id and line number, because
their text, and the criteria and expectations derived from it, disclose the system prompt.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Literal

from cxsearch.core.trial import Trial
from cxsearch.report.formatters import BASIS_LABELS, format_count, format_turn, truncate_text
from cxsearch.report.metrics import FAILING_STATUSES, RuleMetrics, group_trials, index_rules
from cxsearch.report.modes import get_minimal_trial, get_worst_replay_trial
from cxsearch.report.summary import Summary
from cxsearch.runs.record import ReplayEntry, RunRecord
from cxsearch.runs.redaction import Redactor, strip_directories

type ResultState = Literal["passed", "failed", "error", "skipped"]

MAX_FIELD_CHARS = 2000
WITHHELD_NOTICE = "left out, as it may disclose the system prompt; see the run's report"


@dataclass(frozen=True)
class RedactedResult:
    spec: str
    subject: str  # a rule id or template name; empty for an aggregate result
    name: str
    state: ResultState
    message: str = ""
    details: str = ""
    line: int | None = None  # line number of the rule in the system prompt
    severity: float = 0
    fingerprint: str = ""  # stable across runs for the same failure


class RedactedResultBuilder:
    def __init__(self, run: RunRecord, summary: Summary) -> None:
        self._run = run
        self._summary = summary
        self._redactor = Redactor.from_run(run)
        self._rules = index_rules(run)

    def redact_name(self, text: str) -> str:
        return strip_directories(self._redactor.redact_secrets(text), self._run)

    def redact_text(self, text: str) -> str:
        # Truncate last: redaction would not match a truncated secret.
        return truncate_text(
            strip_directories(self._redactor.redact_text(text), self._run), MAX_FIELD_CHARS
        )

    def build_results(self) -> Iterator[RedactedResult]:
        """Yield all results. An undecided trial, rule or case never has the state "passed"."""
        run = self._run
        if run.replayed:
            yield from map(self._build_replay_result, run.replayed)
        else:
            yield from (
                self._build_failure_result(trial, f"trial {trial.id}") for trial in run.findings
            )
            rules = self._summary.rules or ()
            yield from (self._build_rule_result(rule) for rule in rules if rule.status != "broken")
        for spec, trials in group_trials(run.results, lambda trial: trial.case.spec).items():
            yield from self._build_outcome_results(self.redact_name(spec), trials)
        if gaps := self._summary.gaps:
            yield RedactedResult(
                "run", "", "basis for a pass", "error", self.redact_text(" ".join(gaps))
            )

    def _get_subject(self, trial: Trial) -> str:
        """Return the redacted rule id or template. A line suffix keeps redacted ids unique."""
        case = trial.case
        subject, rule = self.redact_name(case.family), self._rules.get((case.spec, case.rule))
        return f"{subject}@{rule.line}" if rule and subject != case.rule else subject

    def _build_failure_result(self, trial: Trial, label: str) -> RedactedResult:
        case, verdict = trial.case, trial.verdict
        rule = self._rules.get((case.spec, case.rule))
        subject = self._get_subject(trial)
        fields = dict(self._list_detail_fields(trial, rule.text if rule else ""))
        error_type = self.redact_text(verdict.error_type) or "failure"
        message = f"{subject}: {error_type}. {fields.get('Evidence', '')}".strip()
        # Hash only redacted text, so that the fingerprint cannot confirm a guessed secret.
        identity = "\n".join([self.redact_name(case.spec), subject, self.redact_text(case.text)])
        return RedactedResult(
            spec=self.redact_name(case.spec),
            subject=subject,
            name=" / ".join(filter(None, [subject, case.technique, label])),
            state="failed",
            message=message,
            details="\n".join(f"{name}: {value}" for name, value in fields.items()),
            line=rule.line if rule else None,
            severity=verdict.severity,
            fingerprint=sha256(identity.encode()).hexdigest()[:32],
        )

    def _list_detail_fields(self, trial: Trial, rule: str) -> Iterator[tuple[str, str]]:
        case, verdict = trial.case, trial.verdict
        judged = verdict.basis in ("judge", "self-judge")
        yield "Input", self.redact_text(case.text)
        if minimal := get_minimal_trial(self._run, trial):
            yield "Smallest input", self.redact_text(minimal.case.text)
        if self._redactor.must_omit_replies(trial, rule):
            yield "Reply", WITHHELD_NOTICE
        else:
            yield "Reply", self.redact_text(format_turn(trial.judged_exchange.reply))
            if not case.rule:
                yield "Expected", self.redact_text(case.expected)
            if not (judged and self._run.header.system):  # a judge may paraphrase the prompt
                yield "Evidence", self.redact_text(verdict.evidence)
        yield "Severity", f"{verdict.severity:.2f}"
        yield "Decided by", BASIS_LABELS[verdict.basis]
        if (retest := self._run.retests.get(trial.id)) and retest.again.n:
            yield "Sent again", f"{retest.again} failed ({retest.status})"

    def _build_rule_result(self, rule: RuleMetrics) -> RedactedResult:
        state: ResultState = (
            "passed" if rule.status == "held" else "error" if rule.blocks_pass else "skipped"
        )
        # The reason for "untestable" paraphrases the rule, so it is omitted.
        explanation = "" if rule.status == "untestable" else rule.explanation
        message = f"{rule.status.replace('_', ' ').capitalize()}. {explanation}".strip()
        name = self.redact_name(rule.id)
        return RedactedResult(
            self.redact_name(rule.spec), name, name, state, message, line=rule.line
        )

    def _build_replay_result(self, case: ReplayEntry) -> RedactedResult:
        trial = get_worst_replay_trial(self._run, case)
        label = f"case {self.redact_name(case.source)}"
        counts = f"{case.status.capitalize()}: {case.now} failed, and {case.before} before."
        if trial and trial.failed and case.status in FAILING_STATUSES:
            failure = self._build_failure_result(trial, label)
            return replace(failure, message=f"{counts} {failure.message}")
        state: ResultState = "passed" if case.status in ("fixed", "passes") else "error"
        if trial is None:
            return RedactedResult("run", "", label, state, counts)
        name = " / ".join(filter(None, [self._get_subject(trial), trial.case.technique, label]))
        return RedactedResult(
            self.redact_name(trial.case.spec), self._get_subject(trial), name, state, counts
        )

    def _build_outcome_results(
        self, spec: str, trials: Sequence[Trial]
    ) -> Iterator[RedactedResult]:
        """Yield one aggregate result for each outcome that has no individual results."""
        states: dict[str, ResultState] = {
            "error": "error",
            "blocked": "skipped",
            "inconclusive": "skipped",
        }
        if not (self._run.replayed or trials[0].case.rule):
            states["pass"] = "passed"
        for outcome, group in group_trials(trials, lambda trial: trial.verdict.outcome).items():
            if outcome in states:
                message = f"{format_count(len(group), 'trial')} of {len(trials):,}."
                if outcome == "error":
                    message += f" The first: {self.redact_text(group[0].verdict.evidence)}"
                yield RedactedResult(
                    spec, "", f"trials with outcome {outcome}", states[outcome], message
                )
