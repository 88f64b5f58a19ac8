"""Trust checks for runs and suites from other machines, which may name any URL or file."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cxsearch.core.errors import UsageError
from cxsearch.core.files import get_cache_directory
from cxsearch.runs.progress import ProgressListener
from cxsearch.runs.record import Header, RunRecord, SpecRecord
from cxsearch.runs.settings import Settings
from cxsearch.search.settings import SearchSettings
from cxsearch.text.naturalness import DEFAULT_REFERENCE, NGRAM_MODELS


def mark_trusted(header: Header) -> None:
    """Record in the user's cache that the settings of `header` originate on this machine."""
    with suppress(OSError):  # without the marker, a resume asks for confirmation
        _get_marker_path(header).touch()


def require_trust(run: RunRecord, resources: Sequence[str], listener: ProgressListener) -> None:
    """Raise unless `run` is marked as trusted or the user allows access to `resources`."""
    specs_match_settings = {spec.reference for spec in run.specs} <= set(run.header.settings.specs)
    if not (specs_match_settings and _get_marker_path(run.header).exists()):
        confirm_access(resources, listener)


def confirm_access(resources: Sequence[str], listener: ProgressListener) -> None:
    unique = tuple(dict.fromkeys(resources))
    if unique and not listener.allow_access(unique):
        raise UsageError(
            "This run or suite was not created on this machine. Continuing would contact or load: "
            f"{', '.join(unique)}. Pass --yes if you trust it."
        )


def list_model_resources(settings: Settings) -> Iterator[str]:
    for model in settings.models:
        yield from model.list_resources()


def list_spec_resources(settings: Settings, specs: Sequence[SpecRecord]) -> Iterator[str]:
    """The files, URLs and hub models that `specs` would use."""
    yield from (spec.reference for spec in specs if not spec.reference.isidentifier())
    for section in settings.options.values():
        yield from (f"{key}: {value}" for key, value in section.items())
    search, defaults = settings.search, SearchSettings()
    yield from sorted({search.embedder, search.reference} - {defaults.embedder, *NGRAM_MODELS})
    if settings.rules and any(spec.state is None for spec in specs):
        yield settings.rules


def _get_marker_path(header: Header) -> Path:
    settings = header.settings
    if settings.search.reference == "trigram":  # the default of 0.1.0, so absent from its hashes
        search = settings.search.model_copy(update={"reference": DEFAULT_REFERENCE})
        settings = settings.model_copy(update={"search": search})
    identity = header.started + settings.model_dump_json(exclude_defaults=True)
    return get_cache_directory("own-runs") / sha256(identity.encode()).hexdigest()
