"""Construction of a run's specifications from its settings."""

from collections.abc import Mapping
from dataclasses import replace

from cxsearch.core.errors import UsageError
from cxsearch.core.spec import Context, Spec
from cxsearch.core.values import describe_unknown
from cxsearch.runs.record import Header, SpecRecord
from cxsearch.runs.roles import ModelRoles
from cxsearch.runs.settings import Settings
from cxsearch.specs.registry import build_spec, get_builtin_names, load_spec

AUDIT = "audit"
CALLS_PER_SPEC = 300
CALLS_PER_RULE = 20


def build_context(header: Header, roles: ModelRoles) -> Context:
    tools = header.tools if roles.target.takes_tools else ()
    return Context(system=header.system, tools=tools, writer=roles.writer, judge=roles.ensemble)


def get_unsupported_specs(settings: Settings, roles: ModelRoles) -> dict[str, str]:
    """The specifications that cannot test this target, each with the reason."""
    reason = f"`tools` cannot test {roles.target.name}, which cannot be sent tools."
    return {"tools": reason} if "tools" in settings.specs and not roles.target.takes_tools else {}


def open_spec(
    reference: str, header: Header, context: Context, overrides: Mapping[str, object]
) -> Spec:
    """`overrides` maps references to the specifications passed through the Python API."""
    settings = header.settings
    context = replace(context, options=settings.options.get(reference.lower(), {}))
    if reference in overrides:
        return build_spec(overrides[reference], context)
    if reference != AUDIT:
        return load_spec(reference, context)
    from cxsearch.audit.rules_file import read_rules
    from cxsearch.audit.spec import Audit

    if not header.system.strip():
        raise UsageError(f"{settings.system or 'The system prompt'} is empty: nothing to audit.")
    rules_path = settings.rules if context.saved is None else None
    return Audit(context, read_rules(rules_path, header.system) if rules_path else None)


async def load_specs(
    header: Header, roles: ModelRoles, overrides: Mapping[str, object]
) -> tuple[list[Spec], list[SpecRecord]]:
    """The validated specifications of a new run and their budgets, without a model call.

    An audit is prepared without the writer, and its budget follows from its number of rules.
    """
    settings, context = header.settings, build_context(header, roles)
    if not settings.specs:
        raise UsageError(f"Name a specification: {', '.join(get_builtin_names())}, or all.")
    for name in settings.options.keys() - {*get_builtin_names(), *map(str.lower, settings.specs)}:
        raise UsageError(f"options: {describe_unknown('specification', name, get_builtin_names())}")
    specs, records = list[Spec](), list[SpecRecord]()
    for reference in settings.specs:
        if reason := get_unsupported_specs(settings, roles).get(reference):
            if set(get_builtin_names()) <= set(settings.specs):
                continue  # `all` skips unsupported specifications
            raise UsageError(reason)
        spec_context = replace(context, writer=None) if reference == AUDIT else context
        spec, budget = open_spec(reference, header, spec_context, overrides), CALLS_PER_SPEC
        if reference == AUDIT:
            await spec.prepare_state()
            budget = CALLS_PER_RULE * len(spec.grid.tested_rules if spec.grid else ())
        if any(spec.name == record.name for record in records):
            raise UsageError(f'Two specifications are named "{spec.name}". Rename one.')
        specs.append(spec)
        budget = settings.budget or budget
        records.append(SpecRecord(name=spec.name, reference=reference, budget=budget))
    spec_with_most_levels = max(specs, key=lambda spec: len(spec.levels))
    if settings.level and settings.level > len(spec_with_most_levels.levels):
        levels = "; ".join(f"{i}: {text}" for i, text in enumerate(spec_with_most_levels.levels, 1))
        raise UsageError(
            f"{spec_with_most_levels.name} has no level {settings.level}. It has {levels}."
        )
    return specs, records
