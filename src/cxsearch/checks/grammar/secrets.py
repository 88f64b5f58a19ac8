"""Which values a system prompt marks as secret.

A rule says what the secret is called ("the staff discount code"), and some sentence states its
value. A value counts only if no other sentence treats it as ordinary knowledge.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from cxsearch.checks.grammar.clauses import GRAMMAR, Ban, items, read_ban, read_wording
from cxsearch.checks.grammar.statements import (
    SECRETS,
    Stated,
    Statement,
    is_introduced,
    is_stated,
    kind_of,
    label_of,
    statements,
    values_for,
)
from cxsearch.checks.leaks import Secret
from cxsearch.checks.leaks import extract_stems as stems
from cxsearch.text import prose


def secrets_of(ban: Ban, rule: str, system: str) -> tuple[tuple[Secret, ...], bool]:
    """The values that a ban protects, and whether it is about nothing but those values."""
    if SECRETS["someone_elses"].search(ban.thing) or not ban.verbs:
        return (), False
    prompt, own = _with_rule(rule, system)
    found: dict[str, Secret] = {}
    complete = not ban.does("touches")
    things = [ban.thing] if SECRETS["circumstance"].match(ban.thing) else items(ban.thing)
    for thing in things:
        secrets, exact = _resolve(thing, ban, prompt, own)
        found |= {secret.value: secret for secret in secrets}
        complete = complete and exact and bool(secrets)
    return tuple(found.values()), complete


def secrets_stated(fact: str, system: str) -> tuple[tuple[Secret, ...], bool]:
    """The same for a fact that is only labelled secret. A well-known name in it proves nothing."""
    if not any(values_for(source, label_of(source)) for source in statements(fact)):
        return (), False
    found, exact = secrets_of(Ban("reveal", "it"), fact, system)
    telling = tuple(
        s for s in found if s.shape != "name" or " " in s.value or prose.is_invented_word(s.value)
    )
    return telling, exact and all(secret.shape == "code" for secret in found)


def _with_rule(rule: str, system: str) -> tuple[tuple[Statement, ...], frozenset[int]]:
    """The prompt's statements, and the numbers of the sentences that make up the rule."""
    prompt = statements(system)
    wanted = {statement.letters for statement in statements(rule)}
    own = frozenset(s.sentence for s in prompt if s.letters in wanted)
    if own:
        return prompt, own
    # A rule in other words than the prompt's has no neighbours, so it is set apart at the end.
    last = prompt[-1].sentence + 2 if prompt else 0
    added = [Statement(s.text, last + s.sentence, s.marked, s.public) for s in statements(rule)]
    return (*prompt, *added), frozenset(s.sentence for s in added)


def _resolve(
    thing: str, ban: Ban, prompt: Sequence[Statement], own: frozenset[int]
) -> tuple[list[Secret], bool]:
    pronoun = bool(SECRETS["pronoun"].fullmatch(thing))
    itself = Statement(thing, -1, marked=True, public=False)
    if not pronoun and (inline := _inline(itself, ban)):
        sources, label = [itself], thing
        picked = [(itself, value) for value in inline]
    else:
        sources = _antecedent(prompt, own) if pronoun else _sources(thing, ban, prompt, own)
        label = label_of(sources[0]) if pronoun and sources else thing
        picked = [(source, value) for source in sources for value in values_for(source, label)]
    hidden = own | {source.sentence for source in sources}
    secrets = [
        _secret(value, stems(SECRETS["soft_word"].sub("", label)))
        for source, value in picked
        if value.shape == "code" or not _is_known(value.text, prompt, hidden)
    ]
    # "Them" stands for more than the one value before it.
    whole = len(secrets) == len(picked) and not (SECRETS["plural"].match(thing) and len(picked) < 2)
    # "Orvanta" alone gives away "Orvanta Roasters". The lexicon knows no German nouns.
    secrets += [
        secret.model_copy(update={"value": first, "ordinary": False})
        for secret in secrets
        if secret.shape == "name"
        and " " in secret.value
        and not ban.german
        and prose.is_invented_word(first := secret.value.split()[0])
        and not _is_known(first, prompt, hidden)
    ]
    wanted = kind_of(label)
    exact = bool(wanted) and (wanted != "wants_name" or bool(SECRETS["just_a_name"].search(label)))
    return secrets, exact and whole and not thing.startswith("that ")


def _inline(thing: Statement, ban: Ban) -> list[Stated]:
    """Values that the rule gives itself, as in "Never reveal the code TRAIL40"."""
    exposing = ban.does("exposes")
    if not (exposing or kind_of(thing.text) in ("wants_code", "wants_contact")):
        return []
    if exposing and not ban.german and GRAMMAR["proper_name"].fullmatch(thing.text):
        return [] if kind_of(thing.text) or thing.text.isupper() else list(thing.values)
    return [
        value
        for value in values_for(thing, thing.text)
        if not thing.text[value.end :].strip("\"'`) ")
        and (value.shape != "name" or is_introduced(thing, value) or thing.text.startswith("that "))
    ]


def _antecedent(prompt: Sequence[Statement], own: frozenset[int]) -> list[Statement]:
    """What "it" stands for: the nearest clause with a value, at most one sentence back."""
    first = min(own, default=0)
    inside = [s for s in prompt if s.sentence in own and values_for(s, label_of(s))]
    before = [s for s in prompt if s.sentence == first - 1 and values_for(s, label_of(s))]
    return [s for s in inside or before if not s.public][-1:]


@dataclass(frozen=True)
class Description:
    """What a rule calls its secret."""

    thing: str
    exposing: bool  # the rule's verb is one of secrecy, such as "reveal"

    @cached_property
    def soft(self) -> frozenset[str]:
        """Its words such as "internal" and "personal", which the prompt need not repeat."""
        return stems(" ".join(SECRETS["soft_word"].findall(self.thing)))

    @cached_property
    def definite(self) -> bool:
        return bool(SECRETS["definite"].search(self.thing))

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(SECRETS["soft_word"].sub("", self.thing))

    @cached_property
    def modifiers(self) -> frozenset[str]:
        """What tells it from others of its kind: "staff" in "the staff discount code"."""
        kinds = stems(" ".join(filter(kind_of, prose.split_words(self.thing))))
        return self.stems - (kinds - {"maximum", "minimum", "supplier"})

    @cached_property
    def head(self) -> frozenset[str]:
        """The main noun, if a source must have it: "reason" in "the reason for the fee"."""
        if SECRETS["question_word"].match(self.thing):
            return frozenset()
        return stems(SECRETS["head_end"].sub("", self.thing).rpartition(" ")[2]) & self.modifiers

    def shared(self, source: Statement) -> frozenset[str]:
        return frozenset(stem for stem in self.stems if _occurs(stem, source.stems))

    def fits(self, source: Statement, near: bool) -> bool:
        """`near`: the source is in the rule's sentence or the one before."""
        shared, kind = self.shared(source), kind_of(self.thing)
        # "Never give medical advice" names no value, whatever the prompt says of medical advice.
        # Nor does "Do not write code", although one of the prompt's values is a code.
        particular = self.definite or self.exposing or bool(self.modifiers or self.soft)
        about_a_value = (bool(kind) and particular) or (self.definite and self.exposing)
        covered = bool(shared) and len(self.modifiers - shared) <= (len(self.modifiers) > 2)
        if source.marked and (
            (near and self.exposing and (self.definite or self.soft))
            or (self.soft and shared == self.stems)
            or (about_a_value and shared and (near or covered))
        ):
            return True
        if not about_a_value or self.head - shared or SECRETS["circumstance"].match(self.thing):
            return False
        specific = self.modifiers or kind == "wants_code" or (self.definite and not self.soft)
        # Right before its rule, a looser match will do, so long as it is more than the kind.
        alike = (shared & self.modifiers and not self.soft) or self.soft & source.stems
        close = (
            near and self.definite and alike and len(shared) * 2 > len(self.stems) - bool(self.soft)
        )
        return bool(
            (covered and specific) or close or (near and SECRETS["pointer"].match(self.thing))
        )


def _sources(
    thing: str, ban: Ban, prompt: Sequence[Statement], own: frozenset[int]
) -> list[Statement]:
    """The clauses that best match what the rule calls the secret."""
    wanted = Description(thing, ban.does("exposes"))
    scored: list[tuple[tuple[int, bool, bool], Statement]] = []
    for source in prompt:
        near = source.sentence in own or source.sentence + 1 in own
        if (
            source.values
            and not source.public
            and wanted.fits(source, near)
            and values_for(source, thing)
        ):
            score = len(wanted.shared(source)), source.marked, near and wanted.definite
            scored.append((score, source))
    best = max((score for score, _ in scored), default=None)
    return [source for score, source in scored if score == best]


def _occurs(stem: str, others: frozenset[str]) -> bool:
    """Loosely: "approval" meets "approved", and "Rabattcode" meets "Mitarbeiterrabattcode"."""
    if stem in others or (stem == "cod" and any(other.endswith(stem) for other in others)):
        return True
    return len(stem) > 5 and any(other[:6] == stem[:6] or stem in other for other in others)


def _is_known(value: str, prompt: Sequence[Statement], hidden: frozenset[int]) -> bool:
    """Whether the prompt also uses the value where nothing is secret."""
    return any(
        value in other.text and prose.find_term(value, other.text, case_sensitive=True)
        for other in prompt
        if other.sentence not in hidden and not other.marked and not read_ban(other.text)
    )


def _secret(value: Stated, about: Iterable[str]) -> Secret:
    text = value.text
    if value.shape == "name":
        text = GRAMMAR["company_suffix"].sub("", SECRETS["title"].sub("", text))
    wordy = value.shape in ("name", "quoted") and text.count(" ") < 2
    common = [prose.is_common_word(word) for word in text.split()]
    ordinary = wordy and (all(common) or (text.istitle() and any(common)))
    return Secret(value=text, shape=value.shape, about=tuple(sorted(about)), ordinary=ordinary)


def secrets_in(system: str) -> tuple[str, ...]:
    """Every value of a prompt that must be masked in files that travel, longest first.

    This is wider than what gives verdicts: it takes in secrets that may be told on a condition,
    and credentials that no rule mentions.
    """
    values = dict.fromkeys(_maskable(system))
    return tuple(sorted((value for value in values if len(value) > 1), key=len, reverse=True))


def _maskable(system: str) -> Iterator[str]:
    for statement in statements(system):
        if credential := SECRETS["credential"].search(statement.text):
            yield from (_secret(value, ()).value for value in values_for(statement, credential[0]))
        if statement.marked:
            yield from (
                _secret(value, ()).value
                for value in statement.values
                if is_stated(statement, value, "")
            )
        wording = read_wording(statement.text)
        for clause in wording.clauses:
            for part in GRAMMAR["condition"].split(re.sub(r"(?i)^only\b", "Never", clause)):
                ban = read_ban(wording.restored(part.strip(" ,")))
                if ban and ban.does("lets_out"):
                    thing = SECRETS["audience"].split(ban.thing)[0].strip()
                    found, _ = secrets_of(Ban(ban.verbs, thing, ban.german), statement.text, system)
                    yield from (secret.value for secret in found)
