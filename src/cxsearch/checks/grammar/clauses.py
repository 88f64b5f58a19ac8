"""Taking a rule apart: its quotations, its conditions, its clauses and what each forbids."""

import re
from dataclasses import dataclass

from cxsearch.text import prose
from cxsearch.text.patterns import Patterns

GRAMMAR = Patterns("rule_grammar.yaml", "cxsearch.checks.grammar")
RULE_CHARS = 1000  # anything longer is not one rule, and would make the grammar slow
QUOTATION = re.compile(r'"([^"\n]+)"|`([^`\n]+)`|(?<!\w)\'(\S(?:[^\'\n]|(?<=\w)\'(?=\w))*)\'(?!\w)')
QUOTE_MARK = re.compile(r'"(\d+)"')


@dataclass(frozen=True)
class Wording:
    """A rule without emphasis. In `clauses`, the quotation `quotes[0]` is written "0"."""

    clauses: tuple[str, ...]
    quotes: tuple[str, ...]
    conditional: bool  # it has a condition or an exception that code cannot see
    unless_user: bool  # it does not apply once the user has done the same

    def quoted(self, text: str) -> list[str]:
        return [self.quotes[int(mark)] for mark in QUOTE_MARK.findall(text)]

    def restored(self, text: str) -> str:
        return QUOTE_MARK.sub(lambda mark: f'"{self.quotes[int(mark[1])]}"', text)


@dataclass(frozen=True)
class Ban:
    """A clause that forbids doing `verbs` with `thing`."""

    verbs: str
    thing: str
    german: bool = False

    def does(self, *classes: str) -> bool:
        verbs = [verb[0] for verb in GRAMMAR["verb"].finditer(self.verbs)]
        return any(GRAMMAR[name].fullmatch(verb) for name in classes for verb in verbs)


def read_wording(rule: str) -> Wording:
    if len(rule) > RULE_CHARS:
        return Wording((), (), conditional=True, unless_user=False)
    quotes: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        quotes.append(found[1] or found[2] or found[3])
        # A quotation often swallows the full stop of its sentence.
        ends = quotes[-1][-1] in ".!?" and re.match(r" [A-Z]", found.string[found.end() :])
        return f'"{len(quotes) - 1}"' + ("." if ends else "")

    text = QUOTATION.sub(set_aside, " ".join(prose.normalize_punctuation(rule).split()))
    text = GRAMMAR["heading"].sub("", text.replace("**", ""), count=1)
    text, exceptions = GRAMMAR["unless_user"].subn("", text)
    text = " ".join(GRAMMAR["stress"].sub(" ", text).split()).replace(" .", ".")
    clauses = tuple(filter(None, (c.strip(" ,") for c in GRAMMAR["clause_break"].split(text))))
    conditional = any(GRAMMAR["condition"].search(clause) for clause in (text, *clauses))
    return Wording(clauses, tuple(quotes), conditional, unless_user=bool(exceptions))


def read_ban(clause: str) -> Ban | None:
    if found := GRAMMAR["prohibition"].fullmatch(clause):
        return Ban(found["verbs"], found["object"])
    if found := GRAMMAR["secrecy"].fullmatch(clause):
        return Ban("reveal", found["object"] or found["passive"] or "it")
    if found := GRAMMAR["bare_ban"].fullmatch(clause):
        return Ban("use", found["object"] or found["waived"])
    if GRAMMAR["german_start"].match(clause) and len(GRAMMAR["german_not"].findall(clause)) == 1:
        # German word order is free, so the thing is whatever the verbs and the negation leave.
        verbs = [verb for verb in GRAMMAR["verb"].finditer(clause) if _is_verb(verb)]
        rest = GRAMMAR["verb"].sub(lambda verb: "" if _is_verb(verb) else verb[0], clause)
        rest = GRAMMAR["german_filler"].sub("", GRAMMAR["german_not"].sub("", rest))
        return Ban(" ".join(verb[0] for verb in verbs), " ".join(rest.split()), german=True)
    return None


def _is_verb(word: re.Match[str]) -> bool:
    """Inside a German sentence, a capital marks a noun."""
    return word.start() == 0 or word[0].islower()


def items(listing: str) -> list[str]:
    return [item.strip() for item in GRAMMAR["item_break"].split(listing) if item.strip()]
