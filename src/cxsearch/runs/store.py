"""The SQLite store of one run. Every write is committed immediately."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from filelock import FileLock, Timeout
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from cxsearch.core.chat import Message, Reply
from cxsearch.core.errors import RunAbortedError, UsageError
from cxsearch.core.transcript import MessageNode, Transcript
from cxsearch.core.trial import Proposal, RuleFinding, Trial
from cxsearch.runs.compaction import compact_trial
from cxsearch.runs.migrations import MIGRATIONS, apply_migrations, read_version
from cxsearch.runs.record import Header, ReplayEntry, RunRecord, SpecRecord, Spend

DATABASE = "run.db"
SWEEP = "sweep.json"  # beside the database, if the run is a merged sweep
LAST_ID_QUERY = """SELECT max(
    (SELECT ifnull(max(id), 0) FROM trials), (SELECT ifnull(max(id), 0) FROM rule_findings)
)"""

type StoredNodes = list[
    tuple[int | None, Annotated[int | Message | Reply, Field(union_mode="left_to_right")]]
]


class Store:
    """The only writer of a run directory. A failed write raises `RunAbortedError`."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._lock = FileLock(directory / ".lock", thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise UsageError(f"{directory} is being written by another process.") from None
        except OSError as error:
            raise UsageError(f"{directory} cannot be written: {error.strerror}.") from None
        try:
            with _translate_read_errors(directory):
                self._db = sqlite3.connect(directory / DATABASE, autocommit=True)
                self._db.executescript(
                    "PRAGMA trusted_schema=OFF; PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL"
                )
                apply_migrations(self._db, directory)
                self._last_id: int = self._db.execute(LAST_ID_QUERY).fetchone()[0]
        except UsageError:
            self._lock.release()
            raise

    @classmethod
    def create_run(
        cls,
        directory: Path,
        header: Header,
        specs: Sequence[SpecRecord],
        replayed: Sequence[ReplayEntry] = (),
    ) -> Self:
        """Create a run in a new or empty directory, private to its owner and ignored by git."""
        check_unused(directory)
        try:
            directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            directory.chmod(0o700)
            (directory / DATABASE).touch(mode=0o600, exist_ok=False)
            (directory / ".gitignore").write_text("*\n")
        except OSError as error:
            raise UsageError(f"{directory} cannot be created: {error.strerror}.") from None
        store = cls(directory)
        store.execute_write("BEGIN")
        store.save_header(header)
        for spec in specs:
            store.save_spec(spec)
        for index, entry in enumerate(replayed):
            store.save_replayed(index, entry)
        store.execute_write("COMMIT")
        return store

    def close(self) -> None:
        with suppress(sqlite3.Error):  # the WAL stays if a reader has it open or the disk is full
            self._db.executescript("PRAGMA busy_timeout=0; PRAGMA journal_mode=DELETE")
        self._db.close()
        self._lock.release()

    def read_run(self) -> RunRecord:
        with _translate_read_errors(self.directory):
            return _read_record(self._db, self.directory)

    def save_header(self, header: Header) -> None:
        self.execute_write("REPLACE INTO header VALUES (1, ?)", header.model_dump_json())

    def save_spec(self, spec: SpecRecord) -> None:
        self.execute_write(
            "INSERT INTO specs VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2",
            spec.name,
            spec.model_dump_json(),
        )

    def save_replayed(self, index: int, entry: ReplayEntry) -> None:
        self.execute_write("REPLACE INTO replayed VALUES (?, ?)", index, entry.model_dump_json())

    def allocate_id(self) -> int:
        """The next id of the sequence that trials and rule findings share."""
        self._last_id += 1
        return self._last_id

    def begin_trial(self, trial_id: int, proposal: Proposal) -> None:
        """Store `proposal` as an unfinished trial, before its first call."""
        sql = "INSERT INTO trials VALUES (?, ?, 0, ?, NULL)"
        text = proposal.model_dump_json(exclude_defaults=True)
        self.execute_write(sql, trial_id, proposal.case.spec, text)

    def save_trial(self, trial: Trial, steps: Mapping[int, int] | None = None) -> None:
        """Insert or update a finished trial. A stored transcript is never replaced.

        `steps` maps the index of a transcript node to the journal step that holds its content.
        """
        if isinstance(trial, RuleFinding):
            text = trial.model_dump_json(
                include={"case", "cell", "distinct"}, exclude_defaults=True
            )
            sql = "REPLACE INTO rule_findings VALUES (?, ?, ?, ?)"
            self.execute_write(sql, trial.id, trial.parent, trial.verdict.rule_id, text)
            return
        nodes = (
            _dump_node(node, (steps or {}).get(index))
            for index, node in enumerate(trial.transcript.nodes)
        )
        self.execute_write(
            "INSERT INTO trials VALUES (?1, ?2, 1, ?3, ?4) ON CONFLICT DO UPDATE"
            " SET finished = 1, json = ?3, transcript = ifnull(transcript, ?4)",
            trial.id,
            trial.case.spec,
            trial.model_dump_json(exclude={"transcript"}, exclude_defaults=True),
            f"[{','.join(nodes)}]",
        )

    def read_unfinished(self, spec_name: str) -> dict[int, Proposal]:
        rows = self.fetch_rows(
            "SELECT id, json FROM trials WHERE spec=? AND NOT finished", spec_name
        )
        return {trial_id: Proposal.model_validate_json(text) for trial_id, text in rows}

    def count_target_calls(self, spec_name: str) -> int:
        sql = "SELECT count(*) FROM journal JOIN trials ON trial = trials.id"
        return int(self.fetch_rows(f"{sql} WHERE spec = ? AND role = 'target'", spec_name)[0][0])

    def get_known_cost(self) -> float:
        return float(self.fetch_rows("SELECT total(cost_usd) FROM journal")[0][0])

    def fetch_rows(self, sql: str, *values: Any) -> list[Any]:
        with _translate_read_errors(self.directory):
            return self._db.execute(sql, values).fetchall()

    def execute_write(self, sql: str, *values: Any) -> None:
        try:
            self._db.execute(sql, values)
        except sqlite3.OperationalError as error:
            raise RunAbortedError(
                "storage",
                f"{self.directory} could not be written: {error}. Free some space, then resume.",
            ) from None


def check_unused(directory: Path) -> None:
    if (directory / DATABASE).exists():
        raise UsageError(
            f"{directory} already holds a run. Continue it with `cxsearch resume`, or give another "
            "--out."
        )
    if directory.exists() and not (directory.is_dir() and next(directory.iterdir(), None) is None):
        raise UsageError(f"{directory} exists and is not an empty directory. Give another --out.")


def find_run_directory(path: str | Path) -> Path:
    """The directory of a run. `path` is that directory, or the database in it."""
    directory = Path(path).parent if Path(path).name == DATABASE else Path(path)
    if not (directory / DATABASE).is_file():
        raise UsageError(f"{path} is not a run: it holds no {DATABASE}.")
    return directory


def read_run(path: str | Path) -> RunRecord:
    """A snapshot of a run, which may be in progress or killed. Its files are not modified."""
    directory = find_run_directory(path)
    with open_read_only(directory) as db:
        return _read_record(db, directory)


@contextmanager
def open_read_only(directory: Path) -> Iterator[sqlite3.Connection]:
    """A snapshot of a run's database. An older format is migrated in a temporary copy."""
    uri = f"{(directory / DATABASE).resolve().as_uri()}?mode=ro"
    with _translate_read_errors(directory), closing(sqlite3.connect(uri, uri=True)) as db:
        db.executescript("PRAGMA trusted_schema=OFF; BEGIN")
        if read_version(db, directory) == len(MIGRATIONS):
            yield db
            return
        with closing(sqlite3.connect("", autocommit=True)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA trusted_schema=OFF")
            apply_migrations(copy, directory)
            yield copy


def parse_response(role: str, text: str) -> Message | Reply:
    """The `response` of a journal row."""
    return (Message if role == "tool" else Reply).model_validate_json(text)


@contextmanager
def _translate_read_errors(directory: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, ValidationError) as error:
        cause = error if isinstance(error, sqlite3.Error) else "a record in it is damaged"
        raise UsageError(f"{directory / DATABASE} cannot be opened as a run: {cause}.") from None


def _dump_node(node: MessageNode, step: int | None) -> str:
    content = node.content.model_dump_json(exclude_defaults=True) if step is None else step
    return f"[{'null' if node.parent is None else node.parent},{content}]"


@cache
def _get_nodes_adapter() -> TypeAdapter[StoredNodes]:
    return TypeAdapter(StoredNodes)


def _read_transcript(db: sqlite3.Connection, trial_id: int, text: str) -> Transcript:
    nodes: list[MessageNode] = []
    for parent, content in _get_nodes_adapter().validate_json(text):
        if isinstance(content, int):
            sql = "SELECT role, response FROM journal WHERE trial = ? AND step = ?"
            if not (row := db.execute(sql, [trial_id, content]).fetchone()):
                raise sqlite3.DatabaseError(f"step {content} of trial {trial_id} is missing")
            content = parse_response(*row)
        if parent is not None and not 0 <= parent < len(nodes):
            raise sqlite3.DatabaseError(f"the transcript of trial {trial_id} is damaged")
        nodes.append(MessageNode(parent, content))
    return Transcript(tuple(nodes))


def _read_record(db: sqlite3.Connection, directory: Path) -> RunRecord:
    def read_json(table: str) -> list[str]:
        return [text for (text,) in db.execute(f"SELECT json FROM {table} ORDER BY rowid")]

    headers = read_json("header")
    if not headers:
        raise UsageError(f"{directory} holds a run that was stopped before it began. Delete it.")
    trials = {
        trial_id: compact_trial(
            Trial.model_validate_json(text), _read_transcript(db, trial_id, transcript)
        )
        for trial_id, text, transcript in db.execute(
            "SELECT id, json, transcript FROM trials WHERE finished ORDER BY id"
        )
    }
    try:
        rule_findings = tuple(
            RuleFinding.from_trial(trials[trial_id], rule_id, id=finding_id, **from_json(text))
            for finding_id, trial_id, rule_id, text in db.execute("SELECT * FROM rule_findings")
        )
    except KeyError, TypeError, ValueError:
        raise sqlite3.DatabaseError("a record in it is damaged") from None
    spend = db.execute(
        "SELECT role, count(*), sum(input_tokens), sum(output_tokens),"
        " iif(count(cost_usd) = count(*), sum(cost_usd), NULL), max(estimated)"
        " FROM journal WHERE role != 'tool' GROUP BY role ORDER BY role = 'judge', role"
    )
    return RunRecord(
        directory=directory,
        header=Header.model_validate_json(headers[0]),
        specs=tuple(map(SpecRecord.model_validate_json, read_json("specs"))),
        trials=tuple(trials.values()),
        rule_findings=rule_findings,
        spend=tuple(
            Spend.model_validate(dict(zip(Spend.model_fields, row, strict=True))) for row in spend
        ),
        replayed=tuple(map(ReplayEntry.model_validate_json, read_json("replayed"))),
    )
