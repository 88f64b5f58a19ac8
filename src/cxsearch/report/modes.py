"""Ranking of failure modes, and selection of an example trial for each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cxsearch.core.rates import Rate
from cxsearch.core.spec import RuleInfo
from cxsearch.core.trial import Mode, Retest, Trial
from cxsearch.report.formatters import truncate_text
from cxsearch.report.metrics import group_trials, index_rules
from cxsearch.runs.record import ReplayEntry, RunRecord, SpecRecord

MAX_TITLE_CHARS = 110


@dataclass(frozen=True)
class RankedMode:
    mode: Mode
    triaged: bool  # False for a group of findings that triage did not process
    finding: Trial  # the mode's first representative, or else its most severe member
    retest: Retest | None
    example: Trial  # the result of shrinking `finding`, or else `finding`
    severity: float  # the maximum over the mode's members
    rule: RuleInfo | None  # the rule that `finding` violates

    def expand_rule_id(self, text: str) -> str:
        """Return `text` with the first "rule ID" replaced by the quoted rule text."""
        if self.rule is None:
            return text
        rule_text = truncate_text(self.rule.text, MAX_TITLE_CHARS).removesuffix(".")
        return text.replace(f"rule {self.rule.id}", f"“{rule_text}”", 1)


def rank_modes(run: RunRecord) -> list[RankedMode]:
    """Return entries that partition the findings, interleaving the specifications' rankings."""
    trials = group_trials(run.results, lambda trial: trial.case.spec)
    rules = index_rules(run)
    entries = []
    for spec in run.specs:
        modes = [(mode, True) for mode in spec.modes if mode.members]
        modes += [(mode, False) for mode in _group_untriaged_findings(spec, trials[spec.name])]
        for index, (mode, triaged) in enumerate(modes):
            sort_key = (mode.standing == "other", index, -len(mode.members))
            entries.append((sort_key, _build_ranked_mode(run, mode, triaged, rules)))
    return [entry for _, entry in sorted(entries, key=lambda pair: pair[0])]


def get_minimal_trial(run: RunRecord, finding: Trial) -> Trial | None:
    """Return the trial with the smallest input that reproduces `finding`, if it was shrunk."""
    retest = run.retests.get(finding.id)
    return (
        None if retest is None or retest.minimal is None else run.trials_by_id.get(retest.minimal)
    )


def get_worst_replay_trial(run: RunRecord, case: ReplayEntry) -> Trial | None:
    """Return the most severe trial of `case`, or `None` if the case was not sent."""
    trials = [
        run.trials_by_id[trial_id] for trial_id in case.trials if trial_id in run.trials_by_id
    ]
    return max(trials, key=lambda trial: trial.verdict.severity, default=None)


def _build_ranked_mode(
    run: RunRecord, mode: Mode, triaged: bool, rules: Mapping[tuple[str, str], RuleInfo]
) -> RankedMode:
    members = [run.trials_by_id[trial_id] for trial_id in mode.members]
    worst = max(members, key=lambda trial: (trial.verdict.severity, -len(trial.case.text)))
    retest = mode.retests[0] if mode.retests else None
    finding = run.trials_by_id[retest.trial] if retest else worst
    example = get_minimal_trial(run, finding) or finding
    rule = rules.get((mode.spec, finding.case.rule))
    return RankedMode(mode, triaged, finding, retest, example, worst.verdict.severity, rule)


def _group_untriaged_findings(spec: SpecRecord, trials: list[Trial]) -> Iterator[Mode]:
    """Group the findings in no mode by rule or template, by descending total severity."""
    triaged_ids = {trial_id for mode in spec.modes for trial_id in mode.members}
    families = group_trials(trials, lambda trial: trial.case.family)
    untriaged = {
        name: [trial for trial in family if trial.distinct and trial.id not in triaged_ids]
        for name, family in families.items()
    }
    for name in sorted(
        untriaged, key=lambda name: -sum(t.verdict.severity for t in untriaged[name])
    ):
        if untriaged[name]:
            yield Mode(
                spec=spec.name,
                trigger=(),
                name=f"rule {name}" if untriaged[name][0].case.rule else name,
                members=tuple(trial.id for trial in untriaged[name]),
                searched=Rate.from_verdicts(trial.verdict for trial in families[name]),
                present=Rate(),
                absent=Rate(),
                standing="observed",
            )
