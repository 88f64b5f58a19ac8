"""The `Result` of an operation, and the output files written to its run directory."""

from dataclasses import dataclass, replace
from pathlib import Path

from cxsearch.core.errors import UsageError
from cxsearch.core.files import write_private_file
from cxsearch.core.trial import Trial
from cxsearch.report.exports import export_run
from cxsearch.report.page import render_page
from cxsearch.report.summary import Summary, summarise_run
from cxsearch.runs.record import RunRecord
from cxsearch.runs.store import DATABASE, read_run
from cxsearch.runs.suite import dump_suite
from cxsearch.triage.failure_modes import group_findings

REPORT_FILENAME, SUMMARY_FILENAME, SUITE_FILENAME = "report.html", "summary.json", "suite.yaml"


@dataclass(frozen=True, repr=False)
class Result:
    run: RunRecord
    summary: Summary

    @property
    def failures(self) -> tuple[Trial, ...]:
        """The distinct failures."""
        return self.run.findings

    @property
    def report(self) -> Path:
        return self.run.directory / REPORT_FILENAME

    def export(self, format: str = "jsonl", out: str | Path | None = None) -> str:
        """Return the run exported as `format` (or "suite"), and write it to `out` if set."""
        if format.lower() == "suite":
            text = dump_suite(self.run, Path(out).parent if out else Path())
        else:
            text = export_run(self.run, format)
        if out and Path(out).name == DATABASE:
            raise UsageError(f"{out} would overwrite a run database. Specify a different --out.")
        if out:
            Path(out).parent.mkdir(parents=True, exist_ok=True)
            Path(out).write_bytes(text.encode())
        return text

    def __repr__(self) -> str:
        return f"<{self.summary.headline} Report: {self.report}>"


def open_run(path: str | Path) -> Result:
    """Read a finished or unfinished run, without executing its code or using the network."""
    return build_result(read_run(path))


def build_result(run: RunRecord) -> Result:
    """Summarise `run`, first grouping any ungrouped findings into modes without model calls."""
    grouped_ids = {member for spec in run.specs for mode in spec.modes for member in mode.members}
    ungrouped_specs = {trial.case.spec for trial in run.findings if trial.id not in grouped_ids}
    specs = tuple(
        spec.model_copy(
            update={
                "modes": group_findings(
                    spec.modes, [t for t in run.results if t.case.spec == spec.name]
                )
            }
        )
        if spec.name in ungrouped_specs
        else spec
        for spec in run.specs
    )
    run = replace(run, specs=specs)
    return Result(run, summarise_run(run))


def write_results(run: RunRecord) -> Result:
    """Write the summary, the report and (for an audit) the suite to the run directory."""
    result = build_result(run)
    try:
        write_private_file(run.directory / SUMMARY_FILENAME, result.summary.to_json())
        write_private_file(result.report, render_page(result.run))
        if any(spec.grid for spec in run.specs) and not run.header.replay_of:
            write_private_file(
                run.directory / SUITE_FILENAME, dump_suite(result.run, run.directory)
            )
    except OSError as error:
        if run.header.stop_reason != "storage":  # otherwise the summary reports the fix
            raise UsageError(f"{run.directory} cannot be written: {error.strerror}.") from None
    return result


def regenerate_report(path: str | Path) -> Result:
    """Rewrite the report and summary of the run at `path`."""
    return write_results(read_run(path))
