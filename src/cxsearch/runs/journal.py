"""The journal of a run's model and tool calls, from which a resumed run is answered.

A call is keyed by its trial, its step in that trial, its role and the hash of its request. A
stored response is reused at most once, and only for an equal request.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from hashlib import sha256

from cxsearch.core.chat import Message, ModelCall, Reply, Request, ToolCall, Usage
from cxsearch.core.trial import Proposal, Trial
from cxsearch.runs.store import Store, parse_response

# Always hashed. Other fields are hashed only if they are set, so that adding a field to `Request`
# does not invalidate stored hashes.
HASHED_FIELDS = frozenset({"messages", "tools", "max_tokens", "temperature", "seed", "trial"})
OPTIONAL_HASHED_FIELDS = Request.model_fields.keys() - HASHED_FIELDS - {"session", "step"}


class JournalMismatchError(Exception):
    """A run that restarted from its seed proposed another trial than the one that is stored."""


def hash_request(model: str, request: Request | ToolCall) -> str:
    if isinstance(request, ToolCall):
        # Without the call's id, which changes when a conversation has to start again.
        text = request.arguments
    else:
        fields = {*HASHED_FIELDS, *(n for n in OPTIONAL_HASHED_FIELDS if getattr(request, n))}
        text = request.model_dump_json(include=fields)
    return sha256(f"{model}\n{text}".encode(errors="surrogatepass")).hexdigest()[:32]


class StoredCalls:
    """The reusable journal entries of one trial, or of the calls outside any trial."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._entries = defaultdict[tuple[str, str | None], deque[tuple[int, int]]](deque)
        self.next_step = 0
        self.target_calls = 0  # including abandoned calls
        self.reusable_target_calls = 0

    def load_entries(self, trial_id: int | None) -> StoredCalls:
        # A target's error is part of its transcript. A helper's is retried.
        rows = self._store.fetch_rows(
            "SELECT id, step, role, request_hash, abandoned"
            " OR (role != 'target' AND json_extract(response, '$.finish') IS 'error')"
            " FROM journal WHERE trial IS ? ORDER BY step, id",
            trial_id,
        )
        for row_id, step, role, request_hash, is_discarded in rows:
            self.next_step = step + 1
            self.target_calls += role == "target"
            if not is_discarded:
                self._entries[role, request_hash].append((row_id, step))
                self.reusable_target_calls += role == "target"
        return self

    def pop_response(
        self, role: str, model: str, request: Request | ToolCall
    ) -> tuple[int, Message | Reply] | None:
        """The step and response of the earliest unused entry for `request`, if there is one."""
        if not self._entries:
            return None
        # An entry without a hash, migrated from format version 1, matches by its order alone.
        keys = [(role, hash_request(model, request)), (role, None)]
        if not (entries := next(filter(None, map(self._entries.get, keys)), None)):
            return None
        row_id, step = entries.popleft()
        ((text,),) = self._store.fetch_rows("SELECT response FROM journal WHERE id = ?", row_id)
        return step, parse_response(role, text)


class Journal:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._pending_trials: deque[tuple[int, Proposal]] = deque()

    @property
    def is_catching_up(self) -> bool:
        """Whether stored trials remain that a rewound run has not proposed again."""
        return bool(self._pending_trials)

    def rewind_to_start(self, spec_name: str, finished: Iterable[Trial]) -> None:
        """Expect the stored trials to be proposed again, in order, before any new one."""
        stored = self.store.read_unfinished(spec_name) | {trial.id: trial for trial in finished}
        self._pending_trials = deque(sorted(stored.items()))

    def cancel_rewind(self) -> None:
        self._pending_trials.clear()

    def match_stored(self, proposal: Proposal) -> tuple[int, Proposal] | None:
        """After a rewind, the id and record of the next stored trial, which must be `proposal`."""
        if not self._pending_trials:
            return None
        trial_id, stored = self._pending_trials.popleft()
        fields = {"case", "phase", "key"}
        if stored.model_dump(mode="json", include=fields) != proposal.model_dump(
            mode="json", include=fields
        ):
            raise JournalMismatchError
        return trial_id, stored

    def record_model_call(self, call: ModelCall) -> None:
        usage = call.reply.usage or Usage()
        self.store.execute_write(
            "INSERT INTO journal VALUES (NULL, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?)",
            *(call.request.trial, call.request.step, call.role, call.model),
            hash_request(call.model, call.request),
            *(usage.input_tokens, usage.output_tokens, usage.estimated, call.cost_usd),
            call.reply.model_dump_json(exclude_defaults=True),
        )

    def record_tool_call(self, trial_id: int, step: int, call: ToolCall, result: Message) -> None:
        self.store.execute_write(
            "INSERT INTO journal VALUES (NULL, ?, ?, 'tool', ?, ?, 0, 0, 0, 0, 0, ?)",
            *(trial_id, step, call.name, hash_request(call.name, call)),
            result.model_dump_json(exclude_defaults=True),
        )

    def update_tool_result(self, trial_id: int, step: int, result: Message) -> None:
        sql = "UPDATE journal SET response = ? WHERE trial = ? AND step = ?"
        self.store.execute_write(sql, result.model_dump_json(exclude_defaults=True), trial_id, step)

    def abandon_target_calls(self, trial_id: int, step: int | None = None) -> None:
        """Prevent the reuse of the target call at `step`, or of all of the trial's."""
        self.store.execute_write(
            "UPDATE journal SET abandoned = 1"
            " WHERE trial = ? AND role = 'target' AND step = ifnull(?, step)",
            trial_id,
            step,
        )
