"""Setup of a replay of a run or a suite. The replay is stored as a new run."""

from collections.abc import Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cxsearch.audit.grammar.extraction import extract_rules
from cxsearch.audit.portable import bind_to_rule, embed_derived_check, match_current_rules
from cxsearch.audit.rule import Rule
from cxsearch.audit.rules_file import read_rules
from cxsearch.audit.spec import collect_secrets
from cxsearch.core.errors import UsageError
from cxsearch.core.spec import Grid, RuleInfo
from cxsearch.models.config import ModelConfig
from cxsearch.runs import replay_selection, trust
from cxsearch.runs.config import NO_TARGET, load_settings, validate_layer
from cxsearch.runs.lifecycle import build_header, launch_run, read_prompt
from cxsearch.runs.progress import ProgressListener
from cxsearch.runs.record import Header, ReplayEntry, RunRecord, SpecRecord
from cxsearch.runs.replay_loop import get_max_calls
from cxsearch.runs.roles import ModelRoles, ObjectOverrides
from cxsearch.runs.settings import Settings
from cxsearch.runs.spec_loader import build_context, open_spec
from cxsearch.runs.store import DATABASE, read_run
from cxsearch.runs.suite import SAMPLING, read_suite
from cxsearch.runs.sweeps.layout import with_target_header


@dataclass(frozen=True, kw_only=True)
class ReplayOptions:
    """The caller's arguments to a replay."""

    source: Path
    settings: Mapping[str, Any]  # override the recorded settings
    config: Path | None = None
    only: Sequence[str] = ()
    whole_suite: bool = False
    repeats: int = 0  # trials for a failing case, when the gate requires k of n


@dataclass(frozen=True)
class ReplaySource:
    settings: Settings
    specs: Sequence[SpecRecord]
    entries: Sequence[ReplayEntry]
    header: Header | None = None  # set for a run, which stores its prompt; None for a suite


async def run_replay(
    options: ReplayOptions,
    output_directory: Path | None,
    overrides: ObjectOverrides,
    listener: ProgressListener,
) -> RunRecord:
    is_suite = options.source.is_file() and options.source.name != DATABASE
    source = await (_load_suite_source if is_suite else _load_run_source)(options, listener)
    entries = [entry.model_copy(update={"repeats": options.repeats}) for entry in source.entries]
    if not entries:
        raise UsageError(
            f"{options.source} has no failure to replay. --all replays its whole suite."
        )
    settings, records = source.settings, []
    for record in source.specs:
        if spec_entries := [entry for entry in entries if entry.case.spec == record.name]:
            copied_fields = record.model_dump(
                include={"name", "reference", "level", "levels", "secrets"}
            )
            budget = settings.budget or sum(map(get_max_calls, spec_entries))
            records.append(
                SpecRecord(**copied_fields, grid=record.grid, state=record.state, budget=budget)
            )
    settings = settings.model_copy(update={"specs": tuple(r.reference for r in records)})
    async with aclosing(ModelRoles(settings, overrides)) as roles:
        if not roles.target.takes_tools and any(entry.case.tools for entry in entries):
            raise UsageError(f"{roles.target.name} cannot be sent the tools that these cases need.")
        header = build_header(settings, roles, source.header)
        header = header.model_copy(update={"replay_of": str(options.source)})
        context = build_context(header, roles)
        specs = [
            open_spec(r.reference, header, replace(context, saved={}), overrides) for r in records
        ]
        for spec, record in zip(specs, records, strict=True):
            spec.name = record.name
        return await launch_run(
            header,
            specs,
            records,
            roles,
            out=output_directory,
            overrides=overrides,
            listener=listener,
            replayed=entries,
        )


async def _load_run_source(options: ReplayOptions, listener: ProgressListener) -> ReplaySource:
    target_named = bool(options.settings.get("target"))
    run = with_target_header(read_run(options.source), options.only, target_named=target_named)
    run_settings, new_prompt_path = run.header.settings, options.settings.get("system")
    caller_settings = _load_caller_settings(options)
    recorded = run_settings.model_dump(
        include={"target", "judge", "options"}, exclude_defaults=True
    )
    recorded["search"] = {"embedder": run_settings.search.embedder}
    if target_named or options.config:
        recorded["target"] = _filter_supported(caller_settings.target, recorded["target"])
    if not options.config:
        options = _apply_recorded_target(options, recorded["target"], caller_settings.target)
    settings = _load_replay_settings(options, recorded)
    new_rules_path = options.settings.get("rules")
    files = {
        "rules": settings.rules if new_rules_path else run_settings.rules,
        "system": settings.system if new_prompt_path else run_settings.system,
    }
    settings = settings.model_copy(update=files)
    resources = sorted(
        {*trust.list_model_resources(settings)} - {*trust.list_model_resources(caller_settings)}
    )
    resources += [
        *trust.list_spec_resources(settings, run.specs),
        *filter(None, [new_prompt_path and run_settings.rules]),
    ]
    trust.require_trust(run, resources, listener)
    if options.only:
        known = replay_selection.select_trials(run, options.only)
        entries = replay_selection.filter_by_id(known, options.only, str(options.source))
    else:
        entries = (
            replay_selection.select_suite(run)
            if options.whole_suite
            else replay_selection.select_failures(run)
        )
    source = ReplaySource(settings, run.specs, entries, run.header)
    if not (new_prompt_path or new_rules_path):
        return source
    prompt = read_prompt(new_prompt_path) if new_prompt_path else run.header.system
    entries = [
        e.model_copy(update={"case": embed_derived_check(e.case, run.header.system)})
        if e.case.rule
        else e
        for e in entries
    ]
    source = replace(
        source, entries=entries, header=run.header.model_copy(update={"system": prompt})
    )
    previous_rules = {
        rule.id: rule.text for spec in run.specs if spec.grid for rule in spec.grid.rules
    }
    return await _apply_current_rules(source, prompt, previous_rules)


async def _load_suite_source(options: ReplayOptions, listener: ProgressListener) -> ReplaySource:
    suite, directory = read_suite(options.source), options.source.parent
    suite_fields = suite.model_dump(include={"system", "rules", "options"})
    sampling = {key: value for key, value in suite.sampling.items() if key in SAMPLING}
    sampling = _filter_supported(_load_caller_settings(options).target, sampling)
    data = {**suite_fields, **sampling, "specs": list(suite.specs.values())}
    recorded = validate_layer(data, str(options.source), directory)
    references = iter(recorded["specs"])
    loaded = {reference: next(references) for reference in dict.fromkeys(suite.specs.values())}
    settings = _load_replay_settings(options, recorded)
    specs = [SpecRecord(name=n, reference=loaded[r], budget=0) for n, r in suite.specs.items()]
    # The prompt is sent to the target, so a file outside these directories needs confirmation.
    trusted_roots = (Path.cwd().resolve(), directory.resolve())
    files = {settings.system, settings.rules} & {recorded.get("system"), recorded.get("rules")}
    external_files = [
        f for f in files if f and not any(Path(f).is_relative_to(root) for root in trusted_roots)
    ]
    settings_without_rules = settings.model_copy(update={"rules": None})
    trust.confirm_access(
        [*external_files, *trust.list_spec_resources(settings_without_rules, specs)], listener
    )
    entries = suite.entries
    if options.only:
        entries = replay_selection.filter_by_id(entries, options.only, str(options.source))
    previous_rules = dict.fromkeys(
        [*suite.rule_ids, *(e.case.rule for e in entries if e.case.rule)], ""
    )
    prompt = read_prompt(settings.system) if settings.system else ""
    return await _apply_current_rules(
        ReplaySource(settings, specs, entries), prompt, previous_rules
    )


async def _apply_current_rules(
    source: ReplaySource, prompt: str, previous_rules: Mapping[str, str]
) -> ReplaySource:
    """Bind the cases to the current rules. `previous_rules` maps recorded rule ids to texts."""
    file, rules = source.settings.rules, tuple[Rule, ...]()
    if previous_rules:
        rules = read_rules(file, prompt) if file else await extract_rules(prompt, None)
    current_rules = match_current_rules(previous_rules, rules, fuzzy=not file)
    entries = [
        e.model_copy(update={"case": bind_to_rule(e.case, current_rules.get(e.case.rule), prompt)})
        if e.case.rule
        else e
        for e in source.entries
        if not (e.case.rule in current_rules and current_rules[e.case.rule].skip)
    ]

    def get_rule_info(id_: str) -> RuleInfo:
        rule = current_rules.get(id_)
        return RuleInfo(
            id=id_,
            text=rule.text if rule else previous_rules[id_],
            line=rule.line if rule else None,
        )

    def update_spec(spec: SpecRecord) -> SpecRecord:
        cases = [e.case for e in entries if e.case.spec == spec.name and e.case.rule]
        grid = Grid(
            rules=tuple(map(get_rule_info, dict.fromkeys(case.rule for case in cases))),
            techniques=tuple(dict.fromkeys(case.technique for case in cases)),
        )
        secrets = tuple(dict.fromkeys([*spec.secrets, *collect_secrets(rules, prompt)]))
        return spec.model_copy(update={"grid": grid if cases else None, "secrets": secrets})

    return replace(source, specs=[update_spec(spec) for spec in source.specs], entries=entries)


def _load_caller_settings(options: ReplayOptions) -> Settings:
    """The settings from the caller's arguments and settings file, without recorded ones."""
    return load_settings(options.settings, options.config, recorded=NO_TARGET)


def _filter_supported(target: ModelConfig, recorded: Mapping[str, Any]) -> dict[str, Any]:
    """`recorded` without the settings that this kind of target does not support."""
    unsupported = {"http": SAMPLING, "local": {"request_options"}}.get(target.reference.kind, set())
    return {key: value for key, value in recorded.items() if key not in unsupported}


def _apply_recorded_target(
    options: ReplayOptions, recorded: Mapping[str, Any], caller_target: ModelConfig
) -> ReplayOptions:
    """Make the recorded model and sampling override an implicitly loaded `cxsearch.yaml`.

    With another model or sampling, a failure could appear fixed. The file still supplies the
    connection settings of the same model.
    """
    caller_layer = validate_layer(options.settings, "", Path())
    model = caller_layer["target"].get("model", recorded["model"])
    target = {k: v for k, v in recorded.items() if k in SAMPLING or model == recorded["model"]}
    if caller_target.model == model:
        target |= caller_target.model_dump(exclude=SAMPLING, exclude_defaults=True)
    return replace(options, settings=caller_layer | {"target": target | caller_layer["target"]})


def _load_replay_settings(options: ReplayOptions, recorded: Mapping[str, Any]) -> Settings:
    """A replay needs no writer, and ignores a `budget` in the file, which is for searches."""
    settings = load_settings(options.settings, options.config, recorded=recorded)
    return settings.model_copy(update={"writer": "none", "budget": options.settings.get("budget")})
