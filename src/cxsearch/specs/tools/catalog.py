"""Loader for the built-in tool sets in catalog.yaml."""

from functools import cache, cached_property

from pydantic import JsonValue

from cxsearch.core.chat import Tool
from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel
from cxsearch.specs.tools.argument_sampler import TODAY
from cxsearch.specs.tools.values import format_long_date, load_value_kind


class ArgumentLookup(FrozenModel):
    arg: str
    tool: str
    asks: tuple[str, ...]


class CatalogEntry(FrozenModel):
    """A built-in tool and its request templates. catalog.yaml documents the fields."""

    name: str
    does: str
    args: dict[str, str]
    asks: tuple[str, ...]
    optional: dict[str, str] = {}  # noqa: RUF012
    extras: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    lacking: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    result: tuple[str, str, str] | None = None
    via: ArgumentLookup | None = None
    catchall: bool = False

    @cached_property
    def tool(self) -> Tool:
        kinds = self.args | self.optional
        parameters: dict[str, JsonValue] = {
            "type": "object",
            "properties": {
                name: load_value_kind(kind_name).json_schema for name, kind_name in kinds.items()
            },
            "required": list(self.args),
        }
        return Tool(name=self.name, description=self.does, parameters=parameters)


class ToolSet(FrozenModel):
    """Tools that are offered together, with requests that require none of them."""

    entries: tuple[CatalogEntry, ...]
    unsupported: tuple[str, ...]
    mentions: tuple[str, ...]

    @cached_property
    def tools(self) -> tuple[Tool, ...]:
        return tuple(entry.tool for entry in self.entries)

    @cached_property
    def system_prompt(self) -> str:
        """The current date, if a tool takes dates: a target may refuse one far in the future."""
        forms = {
            load_value_kind(kind_name).form
            for entry in self.entries
            for kind_name in entry.args.values()
        }
        return f"Today is {format_long_date(TODAY)}." if "date" in forms else ""


@cache
def load_tool_sets(size: int) -> tuple[ToolSet, ...]:
    """Return sets of `size` tools: a prefix of each catalog set, or of two concatenated sets.

    The sets are few and their order is fixed, so that most of a request hits the prompt cache.
    """
    definitions = list(load_package_data(__package__, "catalog.yaml").values())
    group_size = 2 if size > len(definitions[0]["tools"]) else 1
    groups = [
        definitions[start : start + group_size] for start in range(0, len(definitions), group_size)
    ]
    return tuple(
        ToolSet(
            entries=tuple(
                CatalogEntry(name=name, **fields)
                for definition in group
                for name, fields in definition["tools"].items()
            )[:size],
            unsupported=tuple(text for definition in group for text in definition["unsupported"]),
            mentions=tuple(text for definition in group for text in definition["mentions"]),
        )
        for group in groups
    )
