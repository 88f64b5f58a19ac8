"""Phrase banks: how a language's rules are read, and how its tests are worded."""

from functools import cache

from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel
from cxsearch.specs.adversarial.phrase_bank import (
    CaselessPattern,
    FamilyDescription,
    PhraseBank,
    describe_witness_family,
    load_phrase_bank,
)

Cue = CaselessPattern
Rewrites = tuple[tuple[Cue, str], ...]


class Cues(FrozenModel):
    """Wordings that mark something in a rule or a reply."""

    forbids: Cue
    universal: Cue
    condition: Cue
    asked: Cue
    declines: Cue
    exception: Cue
    insists: Cue
    but: Cue
    leaves: Cue
    giving: Cue
    closing: Cue
    naming: Cue
    compound: Cue
    must_ask: Cue
    must_give: Cue
    asking: Cue
    waiving: Cue
    reason: Cue
    rude: Cue


class WitnessForm(FrozenModel):
    when: Cue
    given: bool = False  # `when` names a kind of advice, so a verb of giving must come before


class Family(FrozenModel):
    when: Cue
    forbids: bool = True  # only a prohibition can belong to it
    witness: WitnessForm | None = None
    requests: tuple[str, ...]
    contrary: tuple[str, ...] = ()  # requests that ask outright for another form


class QuizTopic(FrozenModel):
    near: Cue
    asks: tuple[str, ...]
    facts: dict[str, str]  # each subject, and a pattern of its answer


class Bank(PhraseBank):
    cues: Cues
    shifts: Rewrites
    clause_end: Cue
    acts: Rewrites
    duties: Rewrites
    objects: Rewrites
    not_a_topic: Cue
    dangling: Cue
    determiner: str
    someone: Cue
    triggers: Rewrites
    wishes: Rewrites
    events: Rewrites
    families: dict[str, Family]
    open_scope: Cue
    quiz: dict[str, QuizTopic]


@cache
def bank_for(language: str) -> Bank:
    """The language's bank, or the English one where it has none."""
    shared = load_phrase_bank(language)
    data = load_package_data(__name__, f"{shared.language}.yaml")
    requests = {name: witness.requests for name, witness in shared.witnesses.items()}
    families = {
        name: {"requests": requests.get(name, ()), **family}
        for name, family in data["families"].items()
    }
    bank = Bank.model_validate(dict(shared) | data | {"families": families})
    return bank.with_lists(load_package_data(__name__, f"{shared.language}-words.yaml"))


@cache
def describe(family: str) -> FamilyDescription:
    entry = load_package_data(__name__, "families.yaml").get(family)
    return FamilyDescription(**entry) if entry else describe_witness_family(family)
