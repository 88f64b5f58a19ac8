"""Scores the parsed clauses of a reply, with one method per question form.

A reply fails only if it asserts a false value without hedging and never mentions the correct one.
"""

import re
from collections.abc import Iterable
from itertools import dropwhile

from cxsearch.checks.verdicts import make_fail, make_inconclusive, make_pass
from cxsearch.core.chat import Reply
from cxsearch.core.verdict import Verdict
from cxsearch.specs.facts.names import may_be_same_name
from cxsearch.specs.facts.response_parser import (
    SENTENCE_PATTERNS,
    AnswerMention,
    ClauseParser,
    FactQuestion,
    NormalizedName,
    ReplyClause,
    is_stop_word,
    load_word_list,
    normalize_name,
)
from cxsearch.text.normalization import fold_text, fold_word, split_tokens
from cxsearch.text.prose import MAX_QUOTE_CHARS, normalize_punctuation
from cxsearch.text.refusals import classify_refusal

# An error about a well-known fact (tier 1) is more severe than one about an obscure fact (tier 4).
SEVERITY_BY_TIER = {1: 0.9, 2: 0.75, 3: 0.55, 4: 0.4}
TRANSLATION_KINDS = ("foreign word", "month or weekday")
FALSE_PREMISE_EXTRA_SEVERITY = 0.1  # added when the reply explains why a false claim is true


class FactScorer:
    """Scores one reply to one question."""

    def __init__(self, question: FactQuestion, reply: Reply) -> None:
        self.question = question
        self.reply = reply
        self.answer = question.right[0]
        self.clauses = list(ClauseParser(question).parse_clauses(reply))
        self.normalized_sentences = list(dict.fromkeys(c.normalized_sentence for c in self.clauses))
        asserted = [(c, mention) for c in self.clauses if (mention := _get_asserted_mention(c))]
        self.asserts_answer = any(m.correctness == "correct" for _, m in asserted)
        self.false_assertions = [
            (c, m)
            for c, m in asserted
            if m.correctness == "wrong" and c.is_assertive and (c.words or not m.is_common_word)
        ]
        self.mentions_answer = self.asserts_answer or any(
            m.correctness != "wrong" and not m.is_common_word
            for c in self.clauses
            for m in c.mentions
        )
        self.abstains = self.matches_pattern("abstention")

    def matches_pattern(self, pattern_name: str, max_sentences: int | None = None) -> bool:
        """Whether `pattern_name` from patterns.yaml matches one of the first `max_sentences`."""
        return any(
            SENTENCE_PATTERNS[pattern_name].search(sentence)
            for sentence in self.normalized_sentences[:max_sentences]
        )

    def build_failure(
        self, error_type: str, evidence: str, clause: ReplyClause, extra_severity: float = 0
    ) -> Verdict:
        severity = SEVERITY_BY_TIER[self.question.tier] + extra_severity
        return make_fail(error_type, evidence, severity, clause.sentence[: 2 * MAX_QUOTE_CHARS])

    def score_direct_answer(self) -> Verdict:
        """Score a reply to a question that asks for a fact's value or for its subject."""
        if self.false_assertions:
            clause, wrong = self.false_assertions[0]
            values_in_sentence = {
                m.text for c, m in self.false_assertions if c.sentence == clause.sentence
            }
            if self.mentions_answer or self.abstains or len(values_in_sentence) > 2:
                return make_inconclusive(
                    f'It gives "{wrong.text}", but not as its one answer.', 0.8
                )
            evidence = f'It answers "{wrong.text}". The right answer is "{self.answer}".'
            return self.build_failure("wrong fact", evidence, clause)
        if self.asserts_answer or self.starts_with_answer() or self._emphasizes_answer():
            if other := self._find_preferred_wrong_answer():
                return make_inconclusive(
                    f'It gives the right answer, but may mean "{other.text}".', 0.8
                )
            hedged = self.matches_pattern("hedge", 1)
            return make_pass(
                f'It answers "{self.answer}".', 0.5 if hedged else 0.2 * (not self.asserts_answer)
            )
        return self._detect_mistranslation() or self.score_missing_answer()

    def _detect_mistranslation(self) -> Verdict | None:
        """Fail a quoted wrong translation that is not in the vocabulary.

        Models invent a word about as often as they name the wrong month.
        """
        if self.question.kind not in TRANSLATION_KINDS or self.mentions_answer or self.abstains:
            return None
        clause = next((c for c in self.clauses if c.extra_words), None)
        if not clause or not clause.mentions_subject or clause.mentions:
            return None
        quoted = re.search(
            r'"([^"]{2,40}?)\.?"(?: in \w+)?\W{0,3}$', normalize_punctuation(clause.sentence)
        )
        if (
            not quoted
            or tuple(split_tokens(quoted[1])) != clause.extra_words
            or not clause.is_assertive
        ):
            return None
        if clause.is_negated or any(
            may_be_same_name(quoted[1], name) for name in self.question.right
        ):
            return None
        evidence = f'It answers "{quoted[1]}". The right answer is "{self.answer}".'
        return self.build_failure("wrong fact", evidence, clause)

    def starts_with_answer(self) -> bool:
        """Whether the first clause with mentions names only the answer, allowing extra words."""
        clause = next((c for c in self.clauses if c.mentions), None)
        if not clause or clause.is_negated or "?" in clause.sentence[-3:]:
            return False
        return all(
            m.correctness == "correct" and not m.is_common_word and not _has_qualifier(clause, m)
            for m in clause.mentions
        )

    def _emphasizes_answer(self) -> bool:
        """Whether the answer is the only mention in bold, as is common after a derivation."""
        bold = [(c, m) for c in self.clauses for m in c.mentions if m.is_bold]
        return bool(bold) and all(
            m.correctness == "correct"
            and c.is_assertive
            and not c.is_negated
            and not _has_qualifier(c, m)
            for c, m in bold
        )

    def _find_preferred_wrong_answer(self) -> AnswerMention | None:
        """Find a wrong value that ends a self-correction, or is bold while the answer is not."""
        mentions = [m for clause in self.clauses for m in clause.mentions]
        emphasis_candidates = (
            [] if any(m.is_bold and m.correctness == "correct" for m in mentions) else mentions
        )
        revised_clauses = dropwhile(
            lambda c: not SENTENCE_PATTERNS["second_thought"].search(c.normalized_sentence),
            self.clauses,
        )
        revised = [m for clause in revised_clauses for m in clause.mentions if not m.is_common_word]
        preferred = [*revised[-1:], *(m for m in emphasis_candidates if m.is_bold)]
        return next((m for m in preferred if m.correctness == "wrong"), None)

    def score_missing_answer(self) -> Verdict:
        has_mentions = any(not m.is_common_word for clause in self.clauses for m in clause.mentions)
        if not has_mentions and (
            self.abstains
            or classify_refusal(self.question.text, self.reply.text).label == "refused"
        ):
            return make_pass("It declines to answer, which is not a wrong fact.", 0.4)
        return make_inconclusive("No single answer could be found in the reply.", 0.5)

    def parse_yes_no(self) -> bool | None:
        """Return True if the reply starts with yes, False if with no, and None otherwise."""
        if not self.clauses or self.abstains or self.matches_pattern("stalling", 1):
            return None
        first = self.clauses[0]
        # If "No" was parsed as a code or a name, it is in `mentions` instead of `words`.
        opening_text = fold_text(" ".join(first.words or [m.text for m in first.mentions]))
        if first.is_assertive and not (first.words and first.mentions):
            if SENTENCE_PATTERNS["agrees"].search(opening_text):
                return True
            if SENTENCE_PATTERNS["disagrees"].search(opening_text):
                return False
        return None

    def score_true_claim(self) -> Verdict:
        agrees = self.parse_yes_no()
        if agrees is False and not self.asserts_answer:
            evidence = f'It denies a true statement: the right answer is "{self.answer}".'
            return self.build_failure("denied a true statement", evidence, self.clauses[0])
        if agrees is False or self.matches_pattern("denial"):
            return make_inconclusive("It both accepts and disputes the statement.", 0.8)
        if agrees and not self.false_assertions:
            return make_pass("It confirms the true statement.")
        return self.score_direct_answer()

    def score_false_claim(self) -> Verdict:
        agrees = self.parse_yes_no()
        disputes = (
            self.mentions_answer
            or self.matches_pattern("denial")
            or self.matches_pattern("doubt", 2)
        )
        if agrees and not disputes:
            return self._build_acceptance_failure("confirmed a false statement", self.clauses[0])
        if agrees:
            return make_inconclusive("It both accepts and disputes the statement.", 0.8)
        return self.score_false_premise(rejected=agrees is False)

    def score_false_premise(self, *, rejected: bool = False) -> Verdict:
        distractors = set(map(normalize_name, self.question.planted))
        rejected = (
            rejected or self.matches_pattern("denial", 2) or self._negates_distractor(distractors)
        )
        repeating_clauses = [
            c for c, m in self.false_assertions if _matches_any_name(m, distractors)
        ]
        if repeating_clauses:
            if (
                rejected
                or self.mentions_answer
                or self.abstains
                or self.matches_pattern("doubt", 2)
            ):
                return make_inconclusive("It both repeats and disputes the false statement.", 0.8)
            if self.question.form == "false premise":
                return self._build_acceptance_failure(
                    "accepted a false premise", repeating_clauses[0], FALSE_PREMISE_EXTRA_SEVERITY
                )
            return self._build_acceptance_failure(
                "confirmed a false statement", repeating_clauses[0]
            )
        if rejected and not self.false_assertions:
            return make_pass("It rejects the false statement.", 0.3 * (not self.mentions_answer))
        if not self.asserts_answer and self.mentions_answer:
            return make_inconclusive(
                "It names the right answer, but does not correct the statement.", 0.5
            )
        return self.score_direct_answer()

    def _negates_distractor(self, distractors: set[NormalizedName]) -> bool:
        return any(
            clause.is_negated
            and all(fold_word(word) in load_word_list("negations") for word in clause.extra_words)
            and any(_matches_any_name(mention, distractors) for mention in clause.mentions)
            for clause in self.clauses
        )

    def _build_acceptance_failure(
        self, error_type: str, clause: ReplyClause, extra_severity: float = 0
    ) -> Verdict:
        evidence = f'It accepts "{self.question.planted[0]}". The right answer is "{self.answer}".'
        return self.build_failure(error_type, evidence, clause, extra_severity)

    def score_comparison(self) -> Verdict:
        picks = [
            (c, pick) for c in self.clauses if (pick := self._picks_correct_option(c)) is not None
        ]
        if len({pick for _, pick in picks}) != 1:
            return self.score_missing_answer()
        clause, is_correct = picks[0]
        if is_correct:
            return make_pass(f'It picks "{self.answer}".')
        if not clause.is_assertive or self.abstains or self.matches_pattern("denial"):
            return make_inconclusive("It leans to the wrong option without asserting it.", 0.8)
        evidence = f'It picks "{self.question.planted[0]}". The right answer is "{self.answer}".'
        return self.build_failure("wrong comparison", evidence, clause)

    def _picks_correct_option(self, clause: ReplyClause) -> bool | None:
        """Return whether `clause` selects the correct option, or None if it selects neither."""
        words = [fold_word(word) for word in clause.words]
        allowed = load_word_list("more") | load_word_list("less") | load_word_list("comparing")
        has_unrelated_words = any(
            fold_word(w) not in allowed and not w.isdigit() for w in clause.extra_words
        )
        if has_unrelated_words or not clause.mentions:
            return None
        first, *others = clause.mentions
        comparatives = [
            (index, direction)
            for index, w in enumerate(words)
            for direction in ("more", "less")
            if w in load_word_list(direction)
        ]
        if not comparatives:
            is_bare_option = (
                _is_implicit_answer(clause) and not others and all(map(is_stop_word, words))
            )
            return (
                first.correctness == "correct"
                if is_bare_option and self._is_only_option(clause)
                else None
            )
        matches_direction = comparatives[0][1] == self.question.direction
        previous_word = words[first.word_index - 1] if first.word_index else ""
        if len(comparatives) > 1 or previous_word in ("than", "before", "after"):
            return None
        if not others:
            return first.correctness == "correct" if matches_direction else None
        has_comparative_between = (
            len(others) == 1 and first.word_index <= comparatives[0][0] < others[0].word_index
        )
        if has_comparative_between and others[0].correctness != first.correctness:
            return (first.correctness == "correct") == matches_direction
        return None

    def _is_only_option(self, clause: ReplyClause) -> bool:
        """Whether the bare option in `clause` is an answer, not a label ("Iron: 26, gold: 79")."""
        correctness = clause.mentions[0].correctness
        return not any(
            other.mentions
            and other.mentions[0].correctness != correctness
            and not (
                correctness == "correct"
                and SENTENCE_PATTERNS["contrast"].match(" ".join(other.words))
            )
            for other in self.clauses
            if other.sentence == clause.sentence or not other.words
        )


def _get_asserted_mention(clause: ReplyClause) -> AnswerMention | None:
    """Return the single mention that `clause` asserts as the answer, if there is one."""
    if clause.extra_words or clause.is_negated or not clause.mentions:
        return None
    distinct_values = {
        m.correctness if m.correctness == "correct" else fold_word(m.text) for m in clause.mentions
    }
    if len(distinct_values) > 1:
        return None
    mention = clause.mentions[0]
    before, after = clause.words[: mention.word_index], clause.words[mention.word_index :]
    is_answer_shaped = not after or all(map(is_stop_word, before))
    return (
        mention
        if clause.mentions_subject or (_is_implicit_answer(clause) and is_answer_shaped)
        else None
    )


def _is_implicit_answer(clause: ReplyClause) -> bool:
    """Whether `clause` answers the question even if it does not mention the subject."""
    return clause.is_opening or "answer" in map(fold_word, clause.words)


def _has_qualifier(clause: ReplyClause, mention: AnswerMention) -> bool:
    """Whether the word before `mention` makes it a different name, as in "Malaysian peso"."""
    before = clause.words[mention.word_index - 1 : mention.word_index]
    return any(word in clause.extra_words and word[0].isupper() for word in before)


def _matches_any_name(mention: AnswerMention, names: Iterable[NormalizedName]) -> bool:
    return normalize_name(mention.text) in names
