"""Starts and resumes runs. However a run ends, it can be resumed."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import aclosing, closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from time import monotonic

from threadpoolctl import ThreadpoolController

from cxsearch.core.errors import RunAbortedError, StopReason, UsageError
from cxsearch.core.files import read_text
from cxsearch.core.limits import PROMPT_BYTES
from cxsearch.core.spec import Spec
from cxsearch.core.values import describe_unknown
from cxsearch.runs import trust
from cxsearch.runs.journal import Journal
from cxsearch.runs.plan import Plan, make_plan
from cxsearch.runs.progress import ProgressListener
from cxsearch.runs.record import Header, ReplayEntry, RunRecord, SpecRecord
from cxsearch.runs.replay_loop import replay_cases
from cxsearch.runs.roles import ModelRoles, ObjectOverrides
from cxsearch.runs.settings import Settings
from cxsearch.runs.spec_loader import (
    AUDIT,
    build_context,
    get_unsupported_specs,
    load_specs,
    open_spec,
)
from cxsearch.runs.spec_run import JobOptions, SpecRun
from cxsearch.runs.store import Store, check_unused, find_run_directory
from cxsearch.search.strategies import STRATEGIES
from cxsearch.specs.tools.schema_loader import read_tools

DEFAULT_RUNS_DIRECTORY = Path("cxsearch-runs")


async def plan_run(settings: Settings, overrides: ObjectOverrides) -> Plan:
    """The plan of `start_run`. Nothing is contacted, spent or written."""
    async with aclosing(ModelRoles(settings, overrides)) as roles:
        specs, records = await load_specs(build_header(settings, roles), roles, overrides)
        return make_plan(specs, records, roles, settings)


async def start_run(
    settings: Settings, out: Path | None, overrides: ObjectOverrides, listener: ProgressListener
) -> RunRecord:
    """Run until finished or aborted. Invalid input is rejected before a directory is created."""
    async with aclosing(ModelRoles(settings, overrides)) as roles:
        header = build_header(settings, roles)
        specs, records = await load_specs(header, roles, overrides)
        return await launch_run(
            header, specs, records, roles, out=out, overrides=overrides, listener=listener
        )


async def launch_run(
    header: Header,
    specs: Sequence[Spec],
    records: Sequence[SpecRecord],
    roles: ModelRoles,
    *,
    out: Path | None,
    overrides: ObjectOverrides,
    listener: ProgressListener,
    replayed: Sequence[ReplayEntry] = (),
) -> RunRecord:
    """Report the plan, create the store, and execute the run."""
    if out:
        check_unused(out)
    listener.on_plan(make_plan(specs, records, roles, header.settings))
    await roles.load_resources()
    directory = out or choose_run_directory("replay" if replayed else records[0].name)
    with closing(Store.create_run(directory, header, records, replayed)) as store:
        trust.mark_trusted(header)
        # `load_specs` built the audit without its writer, so it is built again.
        loaded = {spec.name: spec for spec in specs if spec.name != AUDIT}
        return await execute_run(store, store.read_run(), roles, loaded, overrides, listener)


async def resume_run(
    path: Path, changes: ObjectOverrides, overrides: ObjectOverrides, listener: ProgressListener
) -> RunRecord:
    """Continue a run, with `changes` to its budget, cost cap or concurrency."""
    with closing(Store(find_run_directory(path))) as store:
        run = store.read_run()
        settings = run.header.settings
        resources = (
            *trust.list_model_resources(settings),
            *trust.list_spec_resources(settings, run.specs),
        )
        trust.require_trust(run, resources, listener)
        settings = settings.model_copy(update=changes)
        run = replace(run, header=run.header.model_copy(update={"settings": settings}))
        if budget := changes.get("budget"):
            run = replace(
                run, specs=tuple(_extend_budget(spec, budget, store) for spec in run.specs)
            )
        roles = ModelRoles(settings, overrides, spent=store.get_known_cost(), resuming=True)
        async with aclosing(roles):
            await roles.load_resources()
            trust.mark_trusted(run.header)
            return await execute_run(store, run, roles, {}, overrides, listener)


def build_header(settings: Settings, roles: ModelRoles, stored: Header | None = None) -> Header:
    """With `stored`, the prompt and tools are that run's, and no file is read."""
    if settings.strategy not in STRATEGIES:
        raise UsageError(describe_unknown("strategy", settings.strategy, STRATEGIES))
    if stored:
        system, tools = stored.system, stored.tools
    else:
        system = read_prompt(settings.system) if settings.system else ""
        tools = read_tools(settings.tools) if settings.tools else ()
    return Header(
        settings=settings,
        started=datetime.now(UTC).isoformat(),
        system=system,
        system_sent=roles.target.sends_system,
        tools=tools,
        notes=tuple(get_unsupported_specs(settings, roles).values()),
        target=roles.target.name,
        writer=roles.writer.model.name if roles.writer else None,
        judges=tuple(model.name for model in roles.models if model.role == "judge"),
    )


def read_prompt(path: str | Path) -> str:
    return read_text(path, PROMPT_BYTES).rstrip()


def choose_run_directory(name: str) -> Path:
    label = "".join(letter if letter.isalnum() else "-" for letter in name)
    stem = f"{datetime.now():%Y%m%d-%H%M%S}-{label}"
    directories = (DEFAULT_RUNS_DIRECTORY / (f"{stem}-{n}" if n > 1 else stem) for n in count(1))
    return next(directory for directory in directories if not directory.exists())


async def execute_run(
    store: Store,
    run: RunRecord,
    roles: ModelRoles,
    loaded: Mapping[str, Spec],
    overrides: ObjectOverrides,
    listener: ProgressListener,
    job: JobOptions | None = None,
) -> RunRecord:
    """Execute the remaining work. An abort or Ctrl-C is recorded in the header, not raised."""
    start_time, message = monotonic(), ""
    roles.set_call_limits(sum(record.budget for record in run.specs))
    journal = Journal(store)
    roles.attach_journal(journal, {spend.role: spend.calls for spend in run.spend})
    try:
        store.save_header(run.header.model_copy(update={"stop_reason": None, "stop_message": ""}))
        # After each small matrix product, NumPy's threads would spin and double the CPU used.
        with ThreadpoolController().select(prefix="libscipy_openblas").limit(limits=1):
            reason = await _run_specs(journal, run, roles, loaded, overrides, listener, job)
    except RunAbortedError as error:
        reason, message = error.reason, error.message
    except UsageError:
        raise
    except Exception as error:  # most likely in a user-defined specification
        logging.getLogger("cxsearch").exception("The run was stopped by an error.")
        reason, message = "errors", f"{type(error).__name__}: {error}"
    except asyncio.CancelledError:
        reason, message = "interrupted", "Continue with `cxsearch resume`."
        if task := asyncio.current_task():
            task.uncancel()
    header = run.header.model_copy(
        update={
            "stop_reason": reason,
            "stop_message": message,
            "seconds": run.header.seconds + monotonic() - start_time,
            "notes": tuple(dict.fromkeys([*run.header.notes, *roles.notes])),
        }
    )
    with suppress(RunAbortedError):  # on a full disk, the caller still learns why the run ended
        store.save_header(header)
    return replace(store.read_run(), header=header)


async def _run_specs(
    journal: Journal,
    run: RunRecord,
    roles: ModelRoles,
    loaded: Mapping[str, Spec],
    overrides: ObjectOverrides,
    listener: ProgressListener,
    job: JobOptions | None,
) -> StopReason:
    header, store, has_spent_budget = run.header, journal.store, []
    for record in run.specs:
        store.save_spec(record)
    for record in run.specs:
        context = replace(build_context(header, roles), saved=record.state)
        spec = loaded.get(record.name) or open_spec(record.reference, header, context, overrides)
        spec.name = record.name  # in the replay of a sweep, that also names the target
        spec_run = SpecRun(
            spec,
            record,
            [trial for trial in run.results if trial.case.spec == record.name],
            settings=header.settings,
            roles=roles,
            journal=journal,
            listener=listener,
            job=job,
        )
        if header.replay_of:
            spec_run.report_progress("replaying")
            has_spent_budget.append(await replay_cases(spec_run.runner, run, store))
        else:
            has_spent_budget.append(await spec_run.run())
    return "budget" if any(has_spent_budget) else "exhausted"


def _extend_budget(spec: SpecRecord, budget: int, store: Store) -> SpecRecord:
    if budget < (used := store.count_target_calls(spec.name)):
        raise UsageError(
            f"{spec.name} has already made {used} calls. --budget is the new total, so give more."
        )
    triage = spec.triage if budget <= spec.budget else None
    return spec.model_copy(update={"budget": budget, "triage": triage})
