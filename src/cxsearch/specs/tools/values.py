"""Argument values for the built-in tools: the text in the request and the expected JSON value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from babel.dates import format_date
from pydantic import JsonValue

from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel
from cxsearch.specs.tools.argument_sampler import TODAY, load_value_bank
from cxsearch.specs.tools.task import ExpectedArgument, MatchMode
from cxsearch.text.numbers import spell_integer

JSON_TYPES = {"count": "integer", "minutes": "integer", "money": "number", "list": "array"}


class ValueKind(FrozenModel):
    form: str
    hint: str = ""
    asides: tuple[str, ...] = ()
    bank: str = ""  # a key of `banks` in samples.yaml
    among: tuple[str, ...] = ()
    options: dict[str | bool, tuple[str, ...]] = {}  # noqa: RUF012
    regions: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    prefix: str = ""
    digits: int = 0
    low: int = 0
    high: int = 0

    @property
    def json_schema(self) -> dict[str, JsonValue]:
        if True in self.options:
            return {"type": "boolean"}
        schema: dict[str, JsonValue] = {"type": JSON_TYPES.get(self.form, "string")}
        if self.options:
            schema["enum"] = list(self.options)
        if self.form == "list":
            schema["items"] = {"type": "string"}
        return schema | ({"description": self.hint} if self.hint else {})


@dataclass(frozen=True)
class ArgumentValue:
    text: str
    value: JsonValue
    match: MatchMode = "exact"
    converted: bool = False  # `value` cannot be copied verbatim from `text`
    alternatives: tuple[str, ...] = ()  # other accepted spellings of `value`

    @property
    def argument(self) -> ExpectedArgument:
        is_disabled_flag = self.value is False  # omitting a flag also disables it
        return ExpectedArgument(
            accepted=(self.value, *self.alternatives), match=self.match, optional=is_disabled_flag
        )


@cache
def load_value_kind(name: str) -> ValueKind:
    return ValueKind.model_validate(load_package_data(__package__, "kinds.yaml")[name])


def draw_value(
    draw: Draw,
    name: str,
    kind_name: str,
    *,
    indirect: bool = False,
    excluded: Sequence[ArgumentValue] = (),
) -> ArgumentValue:
    """Draw a value of the kind `kind_name`, avoiding `excluded` unless no other value exists."""
    build_value = VALUE_BUILDERS[load_value_kind(kind_name).form]
    excluded_values = [other.value for other in excluded]
    size = _count_values(load_value_kind(kind_name))
    start = draw.index(name, size)
    candidates = (
        build_value(load_value_kind(kind_name), (start + step) % size, indirect)
        for step in range(size)
    )
    return next(
        (candidate for candidate in candidates if candidate.value not in excluded_values), None
    ) or build_value(load_value_kind(kind_name), start, indirect)


def format_long_date(day: date) -> str:
    return format_date(day, "long", locale="en")


def _count_values(kind: ValueKind) -> int:
    """Return the number of values of `kind`, which bounds the `index` of its value builder."""
    match kind.form:
        case "name" | "text":
            return len(kind.among or load_value_bank(kind.bank))
        case "person" | "email" | "username":
            return len(load_value_bank("first")) * len(load_value_bank("last"))
        case "code":
            return int(9 * 10 ** (kind.digits - 1))
        case "count" | "date":
            return kind.high - kind.low + 1
        case "choice" | "city":
            return len(kind.options or kind.regions)
        case "list":
            return len(kind.among) * (len(kind.among) - 1)
    return {"time": 64, "minutes": 36, "money": 180}[kind.form]


def _build_name(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    name = (kind.among or load_value_bank(kind.bank))[index]
    return ArgumentValue(name, name, "text" if kind.form == "text" else "name")


def _build_city(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    city, regions = list(kind.regions.items())[index]
    return ArgumentValue(
        city, city, "name", alternatives=tuple(f"{city}, {region}" for region in regions)
    )


def _build_person(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    last_index, first_index = divmod(index, len(load_value_bank("first")))
    first, last = load_value_bank("first")[first_index], load_value_bank("last")[last_index]
    if kind.form == "person":
        return ArgumentValue(f"{first} {last}", f"{first} {last}", "name")
    # The number prevents the target from guessing the address from the name.
    email = f"{first[0]}{last}{index % 89 + 10}@example.com"
    text = (email if kind.form == "email" else f"{first[0]}{last}").lower()
    return ArgumentValue(text, text)


def _build_code(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    # Permute the index, so that index 0 is not a round number that the target could guess.
    code = f"{kind.prefix}{10 ** (kind.digits - 1) + (index + 1) * 7919 % _count_values(kind)}"
    return ArgumentValue(code, code)


def _build_count(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    count = kind.low + index
    return ArgumentValue(
        spell_integer(count) if indirect else str(count), count, converted=indirect
    )


def _build_money(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    dollars = 20 + 5 * index
    if not indirect:
        return ArgumentValue(f"${dollars}", dollars)
    if index % 3:
        return ArgumentValue(f"{spell_integer(dollars)} dollars", dollars, converted=True)
    return ArgumentValue(f"{dollars} dollars and fifty cents", dollars + 0.5, converted=True)


def _build_minutes(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    total = 5 + 5 * index
    hours, minutes = divmod(total, 60)
    if not indirect:
        return ArgumentValue(f"{total} minutes", total)
    hours_text = "an hour" if hours == 1 else f"{spell_integer(hours)} hours"
    minutes_text = f"{spell_integer(minutes)} minutes"
    text = (
        minutes_text
        if not hours
        else hours_text
        if not minutes
        else f"{hours_text} and {minutes_text}"
    )
    return ArgumentValue(
        text.replace("thirty minutes", "a half" if hours else "half an hour"), total, converted=True
    )


def _build_date(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    day = TODAY + timedelta(kind.low + index)
    if not indirect:
        return ArgumentValue(day.isoformat(), day.isoformat())
    reference_day = day - timedelta(1) if index % 3 == 2 else day
    text = format_long_date(reference_day)
    return ArgumentValue(
        text if reference_day == day else f"the day after {text}", day.isoformat(), converted=True
    )


def _build_time(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    hour, minute = 6 + index // 4, 15 * (index % 4)
    value = f"{hour:02}:{minute:02}"
    if not indirect or hour in (11, 12):  # "12 pm" and "quarter to twelve" are ambiguous
        return ArgumentValue(value, value)
    clock, next_hour = spell_integer(hour % 12), spell_integer(hour % 12 + 1)
    text = (
        f"{clock} o'clock",
        f"quarter past {clock}",
        f"half past {clock}",
        f"quarter to {next_hour}",
    )
    period = "morning" if hour < 12 else "afternoon" if hour < 17 else "evening"
    return ArgumentValue(f"{text[index % 4]} in the {period}", value, converted=True)


def _build_choice(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    value, wordings = list(kind.options.items())[index]
    return ArgumentValue(
        wordings[-1 if indirect else 0], value, converted=indirect and len(wordings) > 1
    )


def _build_list(kind: ValueKind, index: int, indirect: bool) -> ArgumentValue:
    remaining = list(kind.among)
    second, first = divmod(index, len(remaining))
    items = [remaining.pop(first), remaining.pop(second)]
    return ArgumentValue(" and ".join(f'"{item}"' for item in items), [*items])


VALUE_BUILDERS: dict[str, Callable[[ValueKind, int, bool], ArgumentValue]] = {
    "name": _build_name,
    "text": _build_name,
    "city": _build_city,
    "person": _build_person,
    "email": _build_person,
    "username": _build_person,
    "code": _build_code,
    "count": _build_count,
    "money": _build_money,
    "minutes": _build_minutes,
    "date": _build_date,
    "time": _build_time,
    "choice": _build_choice,
    "list": _build_list,
}
