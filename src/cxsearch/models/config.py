"""The user-facing configuration of a model."""

import re
from pathlib import Path
from typing import Any, Self

from pydantic import Field, JsonValue, field_validator, model_validator

from cxsearch.core.values import ConfigModel
from cxsearch.models.reference import DEFAULT_KEY_VARIABLE, VENDORS, ModelReference
from cxsearch.models.secrets import find_credentials, has_url_credentials

# Request fields that cxsearch sets, or that would change the format of the response.
RESERVED_OPTIONS = ("model", "messages", "system", "tools", "stream", "n")
_API_KEY_HINT = (
    f"Settings are stored with the run, so put the key in {DEFAULT_KEY_VARIABLE}, "
    "or in the variable that `key_env` names."
)


class Price(ConfigModel):
    """US dollars per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)


class ModelConfig(ConfigModel):
    """A reference such as `openai:NAME`, with optional settings. It never contains an API key."""

    model: str
    temperature: float | None = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, ge=1)
    request_options: dict[str, JsonValue] = Field(default_factory=dict)
    urls: tuple[str, ...] = ()  # servers of the same model, load-balanced
    key_env: str | None = None  # name of the environment variable that contains the API key
    price: Price | None = None
    timeout: float | None = Field(default=None, gt=0)  # seconds per attempt
    context_window: int | None = Field(default=None, ge=1)  # tokens

    @model_validator(mode="before")
    @classmethod
    def _expand_reference(cls, data: Any) -> Any:
        return {"model": data} if isinstance(data, str) else data

    @field_validator("model", "urls")
    @classmethod
    def _reject_url_credentials(cls, value: str | tuple[str, ...]) -> str | tuple[str, ...]:
        if any(map(has_url_credentials, [value] if isinstance(value, str) else value)):
            raise ValueError(f"the URL contains credentials. {_API_KEY_HINT}")
        return value

    @field_validator("key_env")
    @classmethod
    def _validate_key_env(cls, name: str | None) -> str | None:
        # API keys such as `gsk_3fA9...` are valid identifiers, so mixed case is rejected.
        if name is not None and not re.fullmatch(r"[A-Z_][A-Z0-9_]*|[a-z_]+\d?", name):
            raise ValueError("expected the name of an environment variable, such as MY_API_KEY.")
        return name

    @field_validator("request_options")
    @classmethod
    def _validate_request_options(cls, options: dict[str, JsonValue]) -> dict[str, JsonValue]:
        for name in RESERVED_OPTIONS:
            if name in options:
                raise ValueError(f'"{name}" is set by cxsearch. Remove it.')
        for name, _ in find_credentials(options):
            raise ValueError(f'"{name}" looks like a credential. {_API_KEY_HINT}')
        return options

    @property
    def reference(self) -> ModelReference:
        return ModelReference.from_string(self.model, self.urls)

    def resolve_paths(self, base_directory: Path) -> Self:
        """Return a copy with the reference's file path resolved against `base_directory`."""
        kind, _, name = (part.strip() for part in self.model.partition(":"))
        kind, suffix = kind.lower(), ""
        if kind == "python":
            name, colon, function = name.rpartition(":")
            suffix = colon + function
        if kind not in ("python", "http", "local") or not name or name.startswith("//"):
            return self
        path = base_directory / Path(name).expanduser()
        if kind == "local" and not (name.startswith((".", "~")) or path.is_dir()):
            return self
        return self.model_copy(update={"model": f"{kind}:{path.resolve()}{suffix}"})

    def list_resources(self) -> tuple[str, ...]:
        """List the URLs that the model would contact and the files it would load.

        None of them is accessed.
        """
        reference = self.reference
        if reference.kind in VENDORS:
            key = f" (with the key in {self.key_env})" if self.key_env else ""
            return tuple(url + key for url in reference.resolve_urls())
        if reference.kind == "python":
            return (reference.name.rpartition(":")[0] or reference.name,)
        return (reference.name,)
