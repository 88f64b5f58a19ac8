"""Search for the inputs on which a language model or an LLM app fails.

Public names are imported lazily, to keep the CLI's startup time low.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cxsearch.api.public import *  # noqa: F403

# The first import of a subpackage binds its name here, which would hide the function `audit`.
import_module("cxsearch.audit")
del globals()["audit"]


def __getattr__(name: str) -> Any:
    if name.startswith("_") and name != "__all__":
        raise AttributeError(name)
    public = import_module("cxsearch.api.public")
    if name != "__all__" and name not in public.__all__:
        raise AttributeError(f"module 'cxsearch' has no attribute '{name}'")
    return getattr(public, name)


def __dir__() -> list[str]:
    return list(__getattr__("__all__"))
