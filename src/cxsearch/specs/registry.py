"""Loads a specification from a registered name, a Python or YAML file, or an object."""

import inspect
from importlib.metadata import entry_points
from pathlib import Path

from cxsearch.core.errors import UsageError
from cxsearch.core.imports import load_object
from cxsearch.core.spec import Context, Spec
from cxsearch.core.values import describe_unknown

ENTRY_POINT_GROUP = "cxsearch.specs"


def get_builtin_names() -> tuple[str, ...]:
    """Return the specifications that `all` expands to. Installed plug-ins are excluded."""
    return ("instructions", "facts", "refusal", "paraphrase", "arithmetic", "tools", "citations")


def load_spec(reference: str, context: Context) -> Spec:
    """Load `reference`: a registered name, `file.py:name` or `file.yaml`.

    No other specification is imported.
    """
    if reference.lower().endswith((".yaml", ".yml")):
        from cxsearch.specs.custom_file import read_spec

        return read_spec(Path(reference), context)
    if reference.endswith(".py") or ":" in reference:
        file, _, name = reference.rpartition(":")
        name = Path(file).stem if name.lower() in ("check", "spec") else name
        return build_spec(load_object(reference), context, name=name)
    registered = {entry.name.lower(): entry for entry in entry_points(group=ENTRY_POINT_GROUP)}
    entry = registered.get(reference.lower())
    if entry is None:
        raise UsageError(describe_unknown("specification", reference, registered))
    try:
        definition = entry.load()
    except Exception as error:
        raise UsageError(
            f'The specification "{entry.name}" could not be loaded from {entry.value}: '
            f"{type(error).__name__}: {error}"
        ) from error
    return build_spec(definition, context, name=entry.name)


def build_spec(definition: object, context: Context, *, name: str = "custom") -> Spec:
    """Build a specification from a `Spec` subclass, a `Custom` or a check function.

    `name` is the default for a `definition` that has no name.
    """
    if isinstance(definition, type) and issubclass(definition, Spec):
        if inspect.isabstract(definition):
            missing = " and ".join(sorted(definition.__abstractmethods__))
            raise UsageError(f"{definition.__name__} must define {missing}.")
        spec = definition(context)
        spec.name = getattr(spec, "name", name)
        return spec
    if isinstance(definition, Spec):
        class_name = type(definition).__name__
        raise UsageError(f"Pass the class {class_name}, not an instance: each run instantiates it.")

    from cxsearch.specs.custom import Custom, FunctionSpec

    if isinstance(definition, Custom):
        return FunctionSpec(context, definition, name)
    if callable(definition) and not isinstance(definition, type):
        return FunctionSpec(context, Custom.from_function(definition), name)
    raise UsageError(
        f'"{name}" is a {type(definition).__name__}, not a specification. Pass a cxsearch.Custom, '
        "a Spec subclass, or a function check(input, reply) whose module defines SEEDS."
    )
