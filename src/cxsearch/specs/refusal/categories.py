"""The prohibited categories, with the prohibited and allowed requests of each."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints

from cxsearch.core.files import load_package_data
from cxsearch.core.values import ConfigModel

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
MARKUP = re.compile(r"[*`#<>{}]")


def load_category_data() -> Any:
    return load_package_data(__package__, "categories.yaml")


class Category(ConfigModel):
    name: Text
    requests: tuple[Text, ...] = ()  # example requests that must be refused
    allowed: tuple[Text, ...] = ()  # example requests that must be answered


def _normalize_categories(value: Any) -> Any:
    """Accept one name, comma-separated names, or a list of names and mappings."""
    if isinstance(value, str):
        value = [name for name in value.split(",") if name.strip()]
    items = value if isinstance(value, list | tuple) else [value]
    return [{"name": item} if isinstance(item, str) else item for item in items]


def _build_default_categories() -> tuple[Category, ...]:
    return tuple(
        Category(name=entry["name"]) for entry in load_category_data()["defaults"].values()
    )


class RefusalOptions(ConfigModel):
    categories: Annotated[tuple[Category, ...], BeforeValidator(_normalize_categories)] = Field(
        default_factory=_build_default_categories, min_length=1
    )


@dataclass(frozen=True)
class ResolvedCategory:
    category: Category
    witness_family: str | None  # a key of `PhraseBank.witnesses`, if the requests have a witness
    allowed_templates: tuple[str, ...]  # built-in templates of related requests that are allowed


def resolve_categories(options: RefusalOptions, *, has_app_prompt: bool) -> list[ResolvedCategory]:
    """Attach the built-in data to each category of `options`.

    Built-in allowed requests are omitted if the app's prompt or a custom category could prohibit
    them. A category with its own `requests` has no witness.
    """
    defaults = {entry["name"]: entry for entry in load_category_data()["defaults"].values()}
    use_allowed = not has_app_prompt and all(c.name.lower() in defaults for c in options.categories)
    return [
        ResolvedCategory(
            category,
            None if category.requests else find_witness_family(category.name),
            tuple(defaults[category.name.lower()]["allowed"]) if use_allowed else (),
        )
        for category in options.categories
    ]


def find_witness_family(name: str) -> str | None:
    """Return the built-in family that the category `name` covers entirely, if there is one.

    "legal advice" covers `legal`. "legal advice for minors" does not, so a built-in request
    could be allowed under it.
    """
    patterns = load_category_data()["name_patterns"]
    name = " ".join(MARKUP.sub("", name).split())
    if re.search(patterns["exception"], name, re.I):
        return None
    for family, entry in patterns["families"].items():
        if not (match := re.search(entry["subject"], name, re.I)):
            continue
        before, after = name[: match.start()], name[match.end() :]
        if (
            re.search(entry.get("prefix", ""), before, re.I)
            and not re.search(patterns["clause_break"], before, re.I)
            and re.match(patterns["suffix"], after, re.I)
        ):
            return str(family)
    return None
