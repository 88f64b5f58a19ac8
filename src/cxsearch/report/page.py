"""Rendering of the report: one self-contained HTML file whose CSP blocks network access."""

import shlex
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from cxsearch.report import formatters
from cxsearch.report.heat_map import build_heat_maps
from cxsearch.report.modes import get_worst_replay_trial, rank_modes
from cxsearch.report.overview import build_tiles
from cxsearch.report.page_data import serialize_page_data
from cxsearch.report.summary import summarise_run
from cxsearch.runs.record import RunRecord, SpecRecord

STYLES = ("base.css", "sections.css")
# Concatenated into one module in this order: a script may use the definitions of earlier ones.
SCRIPTS = ("base.js", "trial.js", "list.js", "charts.js", "review.js", "start.js")


def render_page(run: RunRecord) -> Iterator[str]:
    """Yield the HTML in chunks, because its size is proportional to the size of `run`."""
    summary = summarise_run(run)
    modes = rank_modes(run)
    style, script = _concatenate_assets(STYLES), _concatenate_assets(SCRIPTS)
    templates = Environment(
        loader=PackageLoader("cxsearch.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html").generate(
        run=run,
        header=run.header,
        summary=summary,
        subject=_format_subject(run),
        tiles=build_tiles(run, summary),
        modes=modes,
        heat_maps=build_heat_maps(run, summary),
        formatters=formatters,
        get_worst_replay_trial=get_worst_replay_trial,
        data=serialize_page_data(
            run, modes, {spec.name: _format_replay_command(run, spec) for spec in run.specs}
        ),
        style=style,
        script=script,
        policy=(
            f"default-src 'none'; style-src '{_compute_csp_hash(style)}'; "
            f"script-src '{_compute_csp_hash(script)}'; "
            "img-src data:; base-uri 'none'; form-action 'none'"
        ),
    )


def _format_subject(run: RunRecord) -> str:
    if run.header.replay_of:
        return f"Replay of {Path(run.header.replay_of).name}"
    if run.header.settings.system and all(spec.grid for spec in run.specs):
        return f"Audit of {Path(run.header.settings.system).name}"
    if len(run.specs) == 1:
        return "Audit" if run.specs[0].grid else f"Search for failures: {run.specs[0].name}"
    return f"Search for failures: {formatters.format_count(len(run.specs), 'specification')}"


def _format_replay_command(run: RunRecord, spec: SpecRecord) -> str:
    """Return the shell command that replays a trial of `spec`, without the final trial id."""
    run_directory = str(formatters.relativize_path(run.directory))
    target = spec.target or run.header.settings.target.model
    return shlex.join(["cxsearch", "replay", run_directory, "--target", target, "--only"])


def _concatenate_assets(names: tuple[str, ...]) -> str:
    asset_directory = files("cxsearch.report") / "assets"
    return "\n".join((asset_directory / name).read_text("utf-8") for name in names)


def _compute_csp_hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
