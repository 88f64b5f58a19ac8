"""Assigns every finding to exactly one failure mode, and ranks the modes."""

from collections.abc import Sequence

from cxsearch.core.rates import Rate
from cxsearch.core.trial import Condition, Mode, Trial
from cxsearch.triage.conditions import (
    CaseAttribute,
    Trigger,
    describe_trigger,
    get_case_attributes,
    is_specific_trigger,
    matches_trigger,
)
from cxsearch.triage.induction import find_triggers

SEARCH_PHASES = ("pilot", "search")
NO_TRIGGER = "no common trigger found"


def group_findings(known_modes: Sequence[Mode], trials: Sequence[Trial]) -> tuple[Mode, ...]:
    """Return the ranked failure modes of one specification's `trials`, without any model call.

    `known_modes` keep their triage results and take the findings that match them. New triggers
    are induced from the unmatched trials. The remaining findings are grouped by rule in an audit,
    and otherwise into one mode with an empty trigger.
    """
    findings = [trial for trial in trials if trial.distinct]
    if not findings:
        return ()
    search_trials = [trial for trial in trials if trial.phase in SEARCH_PHASES]
    modes = {mode.trigger: mode for mode in known_modes}
    specific = [trigger for trigger in modes if is_specific_trigger(trigger)]
    attributes = _get_trigger_attributes(specific, search_trials)
    unmatched = [
        trial
        for trial in search_trials
        if not any(matches_trigger(trigger, attributes[trial.id]) for trigger in specific)
    ]
    rules = dict.fromkeys(trial.case.rule for trial in findings)
    fallbacks = [(Condition(name="rule", value=rule),) if rule else () for rule in rules]
    triggers = list(dict.fromkeys([*specific, *find_triggers(unmatched), *fallbacks]))
    attributes = _get_trigger_attributes(triggers, [*search_trials, *findings])

    members: dict[Trigger, list[Trial]] = {}
    retested = {retest.trial: mode.trigger for mode in known_modes for retest in mode.retests}
    for trial in findings:
        matches = (t for t in triggers if matches_trigger(t, attributes[trial.id]))
        members.setdefault(retested.get(trial.id) or next(matches), []).append(trial)
    retests = [retest for mode in known_modes for retest in mode.retests]
    trials_by_rule: dict[str, list[Trial]] = {}
    for trial in search_trials:
        trials_by_rule.setdefault(trial.case.rule, []).append(trial)

    def build_mode(trigger: Trigger, mode_findings: list[Trial]) -> Mode:
        ids = dict.fromkeys(trial.id for trial in mode_findings)
        population = trials_by_rule.get(mode_findings[0].case.rule, []) if trigger else unmatched
        previous = modes.get(trigger)
        name = describe_trigger(trigger) or NO_TRIGGER
        if trigger and previous and previous.standing == "other":
            name = f"{NO_TRIGGER} (not borne out: {name})"
        return Mode(
            spec=mode_findings[0].case.spec,
            trigger=trigger,
            name=name,
            members=tuple(ids),
            searched=Rate.from_verdicts(
                t.verdict for t in population if matches_trigger(trigger, attributes[t.id])
            ),
            present=previous.present if previous else Rate(),
            absent=previous.absent if previous else Rate(),
            standing=previous.standing if previous else "observed" if trigger else "other",
            retests=tuple(retest for retest in retests if retest.trial in ids),
        )

    def get_sort_key(mode: Mode) -> tuple[bool, bool, float]:
        total_severity = sum(trial.verdict.severity for trial in members[mode.trigger])
        return mode.standing == "other", mode.standing != "tested", -total_severity

    return tuple(sorted(map(build_mode, members, members.values(), strict=True), key=get_sort_key))


def _get_trigger_attributes(
    triggers: Sequence[Trigger], trials: Sequence[Trial]
) -> dict[int, set[CaseAttribute]]:
    """Map each trial id to its attributes that occur in `triggers`.

    Keeping all attributes would take more memory than the trials themselves.
    """
    used = {(condition.name, condition.value) for trigger in triggers for condition in trigger}
    return {trial.id: get_case_attributes(trial.case) & used if used else used for trial in trials}
