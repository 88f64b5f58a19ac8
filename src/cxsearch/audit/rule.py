"""One atomic rule of a system prompt."""

from cxsearch.checks.user_checks import Check
from cxsearch.core.values import ConfigModel


class Rule(ConfigModel):
    id: str
    text: str  # self-contained: includes the conditions of the rule
    line: int | None = None  # the line of the prompt on which `span` starts
    span: str = ""  # the verbatim text of the prompt that states the rule
    goal: str = ""  # the name of its cluster
    untestable: str = ""  # why no conversation can test the rule; empty if one can
    check: Check | None = None  # a user-defined check, which replaces the derived check
    skip: bool = False
