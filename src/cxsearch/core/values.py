"""Base classes of immutable values, and validation with actionable error messages."""

from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import Any, Self, override

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from cxsearch.core.errors import UsageError


class FrozenModel(BaseModel):
    """An immutable value that round-trips through JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @override
    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """As in pydantic, except that the updated value is validated."""
        source = super().model_copy(deep=True) if deep else self
        fields = {name: getattr(source, name) for name in self.model_fields_set}
        return self.model_validate({**fields, **(update or {})}, by_name=True)


class BinaryModel(FrozenModel):
    """A value whose `bytes` fields are Base64 in JSON."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class ConfigModel(FrozenModel):
    """A value that users write in files: keys may differ in letter case, or use `-` for `_`."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _normalize_keys(cls, data: Any) -> Any:
        return normalize_keys(data, cls.model_fields) if isinstance(data, dict) else data


def normalize_key(key: object) -> str:
    return str(key).strip().lower().replace("-", "_")


def normalize_keys(data: Mapping[Any, Any], known: Collection[str]) -> dict[str, Any]:
    """`data` with normalised keys. Raises `ValueError` for an unknown or repeated key."""
    fields = {}
    for key, value in data.items():
        if (name := normalize_key(key)) not in known:
            raise ValueError(describe_unknown("key", str(key), known))
        if name in fields:
            raise ValueError(f'"{name}" is given twice.')
        fields[name] = value
    return fields


def extract_settings(data: Mapping[Any, Any], known: Collection[str], where: str) -> dict[str, Any]:
    """As `normalize_keys`, but drops null values and raises `UsageError`."""
    try:
        fields = normalize_keys(data, known)
    except ValueError as error:
        raise UsageError(f"{where or 'settings'}: {error}") from None
    return {name: value for name, value in fields.items() if value is not None}


def describe_unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The error for an unknown `name`, with the closest match or all of `known`."""
    names = sorted(known)
    close = get_close_matches(name.lower(), names, n=1)
    hint = f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(names)}."
    return f'unknown {what} "{name}". {hint}'


def parse_model[M: BaseModel](model: type[M], data: object, where: str) -> M:
    """Validate a user's data. Errors name the location, but no value: it may be a key."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        location = ", ".join(filter(None, [where, ".".join(map(str, first["loc"]))]))
        message = first["msg"].removeprefix("Value error, ")
        raise UsageError(f"{location}: {message}" if location else message) from None
