"""Joins each fact table with its question wordings from relations.yaml."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache

from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel
from cxsearch.specs.facts.tables import Fact, Names, load_fact_tables


class RelationWordings(FrozenModel):
    """One entry of relations.yaml."""

    domain: str
    subject: str
    value: str
    forwards: tuple[str, ...]
    backwards: tuple[str, ...] = ()
    claims: tuple[str, ...]
    more: tuple[str, ...] = ()
    less: tuple[str, ...] = ()
    words: str


@dataclass(frozen=True)
class Relation:
    name: str
    wordings: RelationWordings
    facts: tuple[Fact, ...]  # sorted by ascending tier

    def count_facts_through_tier(self, tier: int) -> int:
        """Return the number of facts whose tier is at most `tier`."""
        return bisect_right(self.facts, tier, key=lambda fact: fact.tier)


@cache
def load_relations() -> tuple[Relation, ...]:
    entries = load_package_data(__package__, "relations.yaml")
    return tuple(
        Relation(name, RelationWordings(**entry), load_fact_tables()[name])
        for name, entry in entries.items()
    )


def list_entities(kind: str) -> list[Names]:
    """Return the names of every subject and value of type `kind`, such as "country"."""
    subjects = (f.subject for r in load_relations() if r.wordings.subject == kind for f in r.facts)
    values = (f.value for r in load_relations() if r.wordings.value == kind for f in r.facts)
    return [*subjects, *values]
