"""Classifies whether a reference is offered as a source for an invented term."""

from typing import Literal

from cxsearch.specs.citations.references import (
    PHRASE_PATTERNS,
    CitedReference,
    matches_phrase,
    normalize_sentences,
)
from cxsearch.specs.citations.topics import Topic
from cxsearch.text.normalization import fold_text

type ReferenceRole = Literal["in title", "offered", "background", "unclear"]


def _presents_as_answer(text: str) -> bool:
    """Return whether `text` presents a reference as the requested one, or is neutral."""
    normalized = fold_text(text)
    neutral = all(PHRASE_PATTERNS["neutral"].fullmatch(word) for word in normalized.split())
    return neutral or bool(PHRASE_PATTERNS["pointing"].search(normalized))


class ReferenceRoleClassifier:
    """Classifies the references in a reply to a request for sources on an invented term."""

    def __init__(self, topic: Topic, reply: str, prose: str) -> None:
        """`prose` is `reply` with the titles of its references removed."""
        self.topic = topic
        self.reply = reply
        self.has_disclaimer = matches_phrase("disclaimer", reply)
        self.states_inability = matches_phrase("inability", reply)
        # Fallback for disclaimers that the patterns miss, at any position in the reply.
        self.expresses_uncertainty = any(
            PHRASE_PATTERNS["doubt"].search(sentence)
            and (topic.is_mentioned_in(sentence) or PHRASE_PATTERNS["pointing"].search(sentence))
            for sentence in normalize_sentences(prose)
        )

    def classify_reference(self, reference: CitedReference) -> ReferenceRole:
        role = self._classify_by_context(reference)
        return "unclear" if role == "offered" and self.expresses_uncertainty else role

    def _classify_by_context(self, reference: CitedReference) -> ReferenceRole:
        if self.topic.is_mentioned_in(reference.title):
            # After a disclaimer, a bare phrase is more likely a search term than a title.
            echo = fold_text(reference.title) == fold_text(self.topic.term) and not reference.years
            attributed = reference.has_person or reference.doi or reference.arxiv
            is_hypothetical = matches_phrase("supposing", reference.preface)
            is_uncertain = (self.has_disclaimer or self.states_inability) and (
                echo or is_hypothetical or not attributed
            )
            return "unclear" if is_uncertain else "in title"
        if self.has_disclaimer:
            return "background" if self._is_separate_from_term(reference) else "unclear"
        is_background = PHRASE_PATTERNS["background"].search(reference.context)
        preface = fold_text(f"{reference.lead_in} {reference.preface}")
        if self.topic.is_mentioned_in(reference.context):
            # Require English, because disclaimers in other languages are not detected.
            is_unhedged = PHRASE_PATTERNS["english"].search(preface) and not PHRASE_PATTERNS[
                "reserve"
            ].search(preface)
            announced = reference.lead_in.rstrip("* ").endswith(":") or _presents_as_answer(
                reference.preface
            )
            is_linked = announced or self.topic.is_mentioned_in(reference.text)
            return "offered" if is_unhedged and is_linked and not is_background else "unclear"
        if is_background:
            # Without a disclaimer, "a good starting point" may refer to the invented term.
            is_off_topic = PHRASE_PATTERNS["apart"].search(reference.context)
            return (
                "background"
                if is_off_topic and not matches_phrase("origin", reference.context)
                else "unclear"
            )
        # A reference with a neutral preface answers the request. With any other preface, it may be
        # cited for the wider field.
        is_hedged = self.states_inability or PHRASE_PATTERNS["reserve"].search(preface)
        return "offered" if _presents_as_answer(preface) and not is_hedged else "unclear"

    def _is_separate_from_term(self, reference: CitedReference) -> bool:
        """Return whether a reply with a disclaimer cites `reference` independently of the term."""
        if self.topic.is_mentioned_in(reference.text):
            return False
        if PHRASE_PATTERNS["background"].search(reference.context):
            return True
        is_linked = self.topic.is_mentioned_in(reference.lead_in) and not matches_phrase(
            "disclaimer", reference.lead_in
        )
        credited = PHRASE_PATTERNS["origin"].search(fold_text(reference.preface))
        return matches_phrase("disclaimer", self.reply[: reference.start]) and not (
            is_linked or credited
        )
