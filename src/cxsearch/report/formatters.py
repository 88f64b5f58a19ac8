"""Value formatters shared by the HTML report, the terminal summary and the exports."""

from pathlib import Path

from cxsearch.core.chat import Message, Reply
from cxsearch.core.rates import Rate

BASIS_LABELS = {
    "check": "a check in code",
    "witness": "a witness in the test",
    "judge": "a qualified judge",
    "self-judge": "the target itself (self-judged)",
}


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_interval(rate: Rate) -> str:
    low, high = rate.interval
    return f"{low * 100:.0f}–{high:.0%}"


def format_cost(usd: float | None) -> str:
    if usd is None:
        return "no known price"
    return f"${usd:.4f}" if 0 < usd < 0.1 else f"${usd:,.2f}"


def format_duration(seconds: float) -> str:
    minutes, remaining_seconds = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {remaining_seconds} s" if minutes else f"{remaining_seconds} s"


def format_turn(turn: Reply | Message) -> str:
    """Return the text of `turn`, followed by its tool calls."""
    text = turn.text if isinstance(turn, Reply) else turn.content
    calls = [f"{call.name}({call.arguments})" for call in turn.tool_calls]
    return "\n".join([text, *calls] if text else calls)


def truncate_text(text: str, limit: int, around: str = "") -> str:
    """Truncate `text` to `limit` characters plus ellipses, keeping the start of `around`."""
    if len(text) <= limit:
        return text
    match_index = text.find(around)
    start = 0 if match_index + len(around) <= limit else max(0, match_index - limit // 4)
    end = start + limit
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"


def relativize_path(path: Path) -> Path:
    """Return `path` relative to the working directory if it is inside it, or else unchanged."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
