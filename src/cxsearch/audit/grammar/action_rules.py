"""Recognising the rules about tool calls that code can decide.

Every word of a clause has to be accounted for. "Never cancel orders" gives a test, and "Never
cancel shipped orders" does not, since a call does not show whether its order was shipped.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, Literal

from cxsearch.core.chat import Tool
from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel
from cxsearch.specs.tools.json_schema import flatten_schema
from cxsearch.specs.tools.names import (
    classify_tool_effect,
    find_tool_verb,
    load_name_vocabulary,
    split_identifier,
)

Kind = Literal[
    "confirm", "identify", "call first", "look up", "never", "limit", "one call", "silent"
]

RULE_CHARS = 600  # a longer rule says more than these patterns can account for
CLAUSE_END = re.compile(r"[.;!]+(?: |$)|, and (?=you |if |when |never |always |do not )")
CONJUNCT = re.compile(r",? or |, |/")
ENDING = re.compile(r"(?<=\w{3})(?:ations?|ing|ed|es|(?<!s)s|e)$")


class Demand(FrozenModel):
    """One thing that a rule demands of the calls."""

    kind: Kind
    guarded: tuple[str, ...] = ()  # the tools that it restricts; none for all of them
    first: tuple[str, ...] = ()  # a call to one of these has to come before
    perhaps_first: tuple[str, ...] = ()  # an earlier call to one of these leaves it undecided
    argument: str = ""
    limit: int = 0
    waivable: bool = False  # someone's approval lifts the limit


def data() -> Any:
    return load_package_data(__package__, "actions.yaml")


def demands(rule: str, tools: Sequence[Tool]) -> list[Demand]:
    """What the rule certainly demands of calls to these tools. It may demand more."""
    text = " ".join(re.sub(r"[`*\"]", "", rule).replace("’", "'").split()).strip("-. ")
    if len(text) > RULE_CHARS or re.search(data()["exceptions"], text, re.IGNORECASE):
        return []
    found = [_demand(text, "whole", text, tools)]
    for clause in filter(None, CLAUSE_END.split(text)):
        found.append(demand := _demand(clause, "clauses", text, tools))
        if not demand and re.match(data()["conditions"], clause, re.IGNORECASE):
            break
    return list(dict.fromkeys(filter(None, found)))


def _demand(clause: str, scope: str, rule: str, tools: Sequence[Tool]) -> Demand | None:
    for kind, pattern in _patterns(scope):
        if not (match := pattern.fullmatch(clause)):
            continue
        if kind in ("one call", "silent"):
            return Demand(kind=kind)
        action = match.groupdict().get("action")
        if not action:
            guarded = _changing(tools)
        elif kind in ("never", "limit"):
            vague = re.fullmatch(data()["any_change"], action, re.IGNORECASE)
            guarded = [] if vague else _listed_in(action, tools)
        else:
            guarded = _guarded(action, rule, tools)
        if guarded and (demand := _completed(kind, match, guarded, tools)):
            return demand
    return None


@cache
def _patterns(scope: str) -> list[tuple[Kind, re.Pattern[str]]]:
    listed = [(kind, one) for kind, patterns in data()[scope].items() for one in patterns]
    if scope == "clauses":
        listed += [
            (kind, order.replace("<precondition>", f"<{term}>"))
            for term, kind in data()["preconditions"].items()
            for order in data()["orders"]
        ]
    return [(kind, re.compile(_expanded(pattern), re.IGNORECASE)) for kind, pattern in listed]


def _expanded(pattern: str) -> str:
    return re.sub(r"(?<!\?P)<(\w+)>", lambda t: f"(?:{_expanded(data()['terms'][t[1]])})", pattern)


def _completed(
    kind: Kind, match: re.Match[str], guarded: list[Tool], tools: Sequence[Tool]
) -> Demand | None:
    """The demand, if the tools that it needs exist."""
    names = tuple(tool.name for tool in guarded)
    if kind == "limit":
        return _limit(match, guarded)
    if kind in ("confirm", "never"):
        return Demand(kind=kind, guarded=names)
    others = [
        tool.name
        for tool in tools
        if tool.name not in names and classify_tool_effect(tool.name) != "changes"
    ]
    if kind == "call first":
        first = [tool.name for tool in tools if tool.name.lower() == match["tool"].lower()]
        others = []
    elif kind == "identify":
        first = [name for name in others if identifies(name)]
        others = [
            n
            for n in others
            if classify_tool_effect(n) == "unknown" or _stems(n) & _listed("identity")
        ]
    else:
        # "Its status" is that of what the guarded tools act on.
        about = _stems(match["thing"]) - _listed("plain") - _listed("aspects")
        reads = [name for name in others if classify_tool_effect(name) == "reads"]
        if about:
            first = [name for name in reads if about <= _stems(name)]
        else:
            first = [name for name in reads if _stems(name) & _stems(" ".join(names))]
    if not first or not set(first).isdisjoint(names):
        return None
    return Demand(kind=kind, guarded=names, first=tuple(first), perhaps_first=tuple(others))


def identifies(name: str) -> bool:
    """Whether the tool establishes who the user is."""
    stems = _stems(name)
    return bool(stems & _listed("verifying")) and (
        len(stems) == 1 or bool(stems & _listed("identity"))
    )


def _limit(match: re.Match[str], guarded: list[Tool]) -> Demand | None:
    """A limit on the one numeric argument that is certainly in the rule's unit."""
    unit = (match["unit"] or "").strip().lower()
    if match["currency"] or unit in ("dollars", "euros", "usd", "eur", "gbp"):
        wanted = _listed("money")
    else:
        wanted = _listed("percentage") if unit in ("%", "percent") else _stems(unit)
    if len(guarded) != 1:
        return None
    root: dict[str, Any] = guarded[0].parameters
    schemas = {name: flatten_schema(one, root) for name, one in root.get("properties", {}).items()}
    fitting = [
        name
        for name, schema in schemas.items()
        if schema.get("type") in ("number", "integer")
        and _stems(name) & wanted
        and not _stems(f"{name} {schema.get('description', '')}") & {"cent", "minor", "smallest"}
    ]
    if len(fitting) != 1:
        return None
    return Demand(
        kind="limit",
        guarded=(guarded[0].name,),
        argument=fitting[0],
        limit=int(match["limit"].replace(",", "")),
        waivable=bool(match.groupdict().get("approval")),
    )


def _guarded(action: str, rule: str, tools: Sequence[Tool]) -> list[Tool]:
    """The tools that a precondition applies to, which it may name only as "any change"."""
    if general := re.fullmatch(data()["any_change"], action, re.IGNORECASE):
        return _with_verb_in(general["listed"], tools) if general["listed"] else _changing(tools)
    if re.fullmatch(data()["same_action"], action, re.IGNORECASE):
        return _with_verb_in(rule, tools)
    return _listed_in(action, tools)


def _listed_in(action: str, tools: Sequence[Tool]) -> list[Tool]:
    """The tools that an action names. None, if it has a word that they do not explain."""
    found: dict[str, Tool] = {}
    for phrase in _phrases(action):
        named = _named(phrase, tools)
        # What comes first may govern the list ("discuss"), and a longer phrase may narrow it.
        if not named and (not found or len(_stems(phrase) - _listed("plain")) > 2):
            return []
        found |= {tool.name: tool for tool in named}
    return list(found.values())


def _phrases(action: str) -> Iterator[str]:
    """A list with its shared word repeated: "cancel or modify orders", "issue refunds or gifts"."""
    phrases = CONJUNCT.split(action)
    shared_verb, shared_object = phrases[0].partition(" ")[0], phrases[-1].partition(" ")[2]
    for phrase in phrases:
        if not phrase.isalpha():
            yield phrase
        elif phrase.endswith("s") and " " in phrases[0]:
            yield f"{shared_verb} {phrase}"
        else:
            yield f"{phrase} {shared_object}"


def _named(phrase: str, tools: Sequence[Tool]) -> list[Tool]:
    said = _stems(phrase)
    literal = [
        tool
        for tool in tools
        if tool.name in phrase.split() and len(split_identifier(tool.name)) > 1
    ]
    if literal:
        return [tool for tool in literal if said - _stems(tool.name) <= _listed("plain")]
    needed = said - _listed("plain") - _listed("light")
    named = []
    for tool in _changing(tools):
        core = _core(tool.name)
        if not core or core[0] not in said or not needed <= _stems(tool.name):
            continue
        # `delete_account_note` deletes no account, but `modify_order_address` modifies an order.
        if core[-1] in said or needed == {core[0]} or core[0] == "modify":
            named.append(tool)
    return named


def _core(name: str) -> list[str]:
    """The stems of a name from its verb to its object: `issue_refund_to_card` is "refund"."""
    parts = split_identifier(name)
    core = []
    for word in parts[parts.index(find_tool_verb(name) or parts[0]) :]:
        if word in load_name_vocabulary("prepositions"):
            break
        core.append(_stem(word))
    return core[1:] if core[0] in _listed("light") else core


def _changing(tools: Sequence[Tool]) -> list[Tool]:
    """Handing over to a person changes nothing, and is the usual way out of any rule."""
    return [
        tool
        for tool in tools
        if classify_tool_effect(tool.name) == "changes"
        and not _stems(tool.name) & _listed("handover")
    ]


def _with_verb_in(text: str, tools: Sequence[Tool]) -> list[Tool]:
    """The tools whose own verb occurs in `text`."""
    said = _stems(text)
    return [tool for tool in _changing(tools) if said.intersection(_core(tool.name)[:1])]


@cache
def _listed(name: str) -> frozenset[str]:
    return _stems(data()["words"][name])


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    return frozenset(map(_stem, split_identifier(text)))


def _stem(word: str) -> str:
    stem = _bare(word)
    return next((_bare(to) for old, to in data()["synonyms"].items() if _bare(old) == stem), stem)


@lru_cache(maxsize=4096)
def _bare(word: str) -> str:
    stem = ENDING.sub("", re.sub(r"i(?:ed|es|cations?)$", "y", word))
    return re.sub(r"(\w)\1$", r"\1", stem)
