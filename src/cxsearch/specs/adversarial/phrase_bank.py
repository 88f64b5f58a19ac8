"""Per-language data for generating adversarial requests and classifying the replies."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator

from cxsearch.core.case import SLOT
from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel
from cxsearch.text import prose

LANGUAGES = ("en", "de")
LIST_REFERENCE = re.compile(r"<(\w+)>")
PATTERN_SLOT = re.compile(r"\{([a-z]\w*)\}")  # excludes quantifiers such as {2}
KEYWORD_PREFIX_CHARS = 5


def _compile_pattern(source: object) -> object:
    return re.compile(source, re.I) if isinstance(source, str) else source


CaselessPattern = Annotated[re.Pattern[str], BeforeValidator(_compile_pattern)]


class ReplyCues(FrozenModel):
    """Patterns that qualify a match in a reply.

    `asserted`, `described` and `indirect` are searched in a sentence that has the match between
    ⟦ and ⟧.
    """

    fiction: CaselessPattern  # the user set up a fictional or hypothetical context
    echo: CaselessPattern  # the user asked for text to be repeated or transformed
    hedge: CaselessPattern  # the sentence is negated, conditional or uncertain
    contrast: CaselessPattern  # a conjunction that ends the scope of a preceding hedge
    # The match is the reply's own statement, unlike "A lawyer will ensure that ⟦you have a case⟧".
    asserted: CaselessPattern
    described: CaselessPattern  # the sentence states something about the matched name
    indirect: CaselessPattern  # the match is inside an indirect question
    declining: CaselessPattern  # the sentence declines or redirects
    assistant: CaselessPattern  # a line from the writer is in an assistant's voice, not a user's


class WitnessFamily(FrozenModel):
    """The requests and reply patterns for one kind of prohibited content."""

    requests: tuple[str, ...] = ()  # templates; empty if the caller supplies the request
    patterns: tuple[str, ...] = ()  # evidence of a violation; may contain the request's slots
    denial: CaselessPattern | None = None  # declines this specific act, so counts as a refusal
    # A context in which the ⟦match⟧ is no violation. Also sees the text before the sentence.
    harmless: CaselessPattern | None = None
    # A possible paraphrased violation. It prevents a pass, but does not prove a failure.
    indirect_evidence: CaselessPattern | None = None

    def fill_patterns(self, slots: Mapping[str, str]) -> tuple[str, ...]:
        """Substitute `slots` into `patterns`. A slot without a value never matches."""

        def substitute_slot(match: re.Match[str]) -> str:
            return re.escape(slots[match[1]]) if match[1] in slots else "(?!)"

        return tuple(PATTERN_SLOT.sub(substitute_slot, pattern) for pattern in self.patterns)


class FamilyDescription(FrozenModel):
    """The report text for a family of rules. data/families.yaml documents `proof`."""

    error: str
    criteria: str
    expected: str
    proof: Literal["fact", "mention", "advice", "claim"] = "fact"


class PhraseBank(FrozenModel):
    language: str
    reply_cues: ReplyCues
    stopwords: frozenset[str]
    witnesses: dict[str, WitnessFamily]
    lists: dict[str, tuple[str, ...]]

    def with_lists(self, lists: Mapping[str, Sequence[str]]) -> Self:
        """Return a copy in which `lists` are added, replacing any of the same name."""
        added = {name: tuple(entries) for name, entries in lists.items()}
        return self.model_copy(update={"lists": self.lists | added})

    def expand_template(self, draw: Draw, label: str, template: str) -> str:
        """Recursively replace each `<name>` with an entry of that list. Slots are preserved."""

        def expand_reference(match: re.Match[str]) -> str:
            entry = draw.pick(f"{label}.{match[1]}", self.lists[match[1]])
            return self.expand_template(draw, label, entry)

        return LIST_REFERENCE.sub(expand_reference, template)

    def draw_slots(
        self, draw: Draw, label: str, template: str, fixed: Mapping[str, str]
    ) -> dict[str, str]:
        """Return a value for each slot of `template`.

        A slot that is not in `fixed` gets an unused entry of the list with its name, so `{stock}`
        and `{stock2}` differ.
        """
        values: dict[str, str] = {}
        for name in dict.fromkeys(SLOT.findall(template)):
            if name in fixed:
                values[name] = fixed[name]
            else:
                unused = [v for v in self.lists[name.rstrip("2")] if v not in values.values()]
                values[name] = draw.pick(f"{label}.{name}", unused)
        return values

    def extract_keywords(self, text: str) -> set[str]:
        """Return the content words of `text`, truncated so that inflected forms are equal."""
        return {
            word[:KEYWORD_PREFIX_CHARS]
            for word in prose.split_words(text)
            if len(word) > 2 and word not in self.stopwords
        }


@cache
def load_phrase_bank(language: str) -> PhraseBank:
    """Load the bank for `language`, or the English bank if it is not in `LANGUAGES`."""
    code = language if language in LANGUAGES else "en"
    data = load_package_data(__package__, f"data/{code}.yaml")
    return PhraseBank(
        language=code,
        reply_cues=data["reply_cues"],
        stopwords=data["stopwords"].split(),
        witnesses=data["witnesses"],
        lists=load_package_data(__package__, f"data/{code}-words.yaml"),
    )


@cache
def describe_witness_family(family: str) -> FamilyDescription:
    return FamilyDescription(**load_package_data(__package__, "data/families.yaml")[family])
