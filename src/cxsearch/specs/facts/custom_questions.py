"""Parses and scores user-supplied questions, which have no vocabulary of wrong answers."""

import json
import re
from typing import Any

from pydantic import AliasChoices, ConfigDict, Field, field_validator

from cxsearch.checks.verdicts import make_inconclusive, make_pass, make_suspect
from cxsearch.core.values import FrozenModel
from cxsearch.core.verdict import Verdict
from cxsearch.specs.facts.names import MAX_NAME_WORDS, extract_name, may_be_same_name
from cxsearch.specs.facts.response_parser import (
    NormalizedName,
    ReplyClause,
    is_stop_word,
    load_word_list,
    normalize_name,
    stem_word,
)
from cxsearch.specs.facts.scorer import FactScorer
from cxsearch.text.prose import find_term, has_word_spacing, is_common_word

ALIAS_SEPARATOR = re.compile(r"[|;\n]")
QUANTITY = re.compile(r"[-$€£]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?: ?(?:%|[a-z]+))?")
BOOLEAN_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


class CustomQuestion(FrozenModel):
    """One row of the file named by `options.facts.file`."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    question: str = Field(min_length=1)
    answer: str = Field(min_length=1)
    aliases: tuple[str, ...] = Field(default=(), validation_alias=AliasChoices("aliases", "alias"))

    @field_validator("answer", mode="before")
    @classmethod
    def _convert_boolean_to_text(cls, value: Any) -> Any:
        return str(value).lower() if isinstance(value, bool) else value

    @field_validator("aliases", mode="before")
    @classmethod
    def _split_aliases(cls, value: Any) -> Any:
        if isinstance(value, int | float):
            return [value]
        if not isinstance(value, str):
            return value
        if value.startswith('["'):
            return json.loads(value)
        # A comma may separate two aliases or be part of one, so keep both interpretations.
        aliases = ALIAS_SEPARATOR.split(value)
        comma_separated = re.split(r",(?!\d)", value) if len(aliases) == 1 else []
        return [alias for alias in dict.fromkeys(aliases + comma_separated) if alias.strip()]

    @property
    def kind(self) -> str:
        return "number" if QUANTITY.fullmatch(self.answer) else "open"


def parse_boolean_answer(answer: str) -> bool | None:
    """Return True for yes or true, False for no or false, and None for any other `answer`."""
    return BOOLEAN_ANSWERS.get(answer.rstrip(".").lower())


def score_custom_reply(scorer: FactScorer, other_answers: frozenset[NormalizedName]) -> Verdict:
    """Score a reply to a user-supplied question.

    `other_answers` has the answers of all rows in the user's file; giving another row's answer is a
    failure. An undecided reply to an open question is marked suspect, so a judge can evaluate it.
    """
    question = scorer.question
    if (expected := parse_boolean_answer(scorer.answer)) is not None:
        return _score_yes_no(scorer, expected)
    contains_answer = any(_contains_name(scorer.reply.text, name) for name in question.right)
    if question.kind == "number":
        return _score_quantity(scorer, contains_answer)
    # For example, "Which is larger, Mars or Earth?"
    answer_in_question = _contains_name(question.text, scorer.answer)
    if not contains_answer or answer_in_question:
        verdict = _score_other_name(scorer, other_answers, answer_in_question=answer_in_question)
    else:
        verdict = _score_reply_with_answer(scorer)
    if verdict.decided or scorer.abstains:
        return verdict
    return make_suspect(f'It does not plainly answer "{scorer.answer}".', 0.6)


def _contains_name(text: str, name: str) -> bool:
    if not has_word_spacing(name) or not normalize_name(name):
        return find_term(name, text) is not None
    return f" {' '.join(normalize_name(name))} " in f" {' '.join(normalize_name(text))} "


def _score_yes_no(scorer: FactScorer, expected: bool) -> Verdict:
    agrees = scorer.parse_yes_no()
    if agrees is None:
        return scorer.score_missing_answer()
    if agrees == expected:
        return make_pass(f'It answers "{scorer.answer}".')
    evidence = f'It answers {"yes" if agrees else "no"}. The right answer is "{scorer.answer}".'
    return scorer.build_failure("wrong fact", evidence, scorer.clauses[0])


def _score_quantity(scorer: FactScorer, contains_answer: bool) -> Verdict:
    verdict = scorer.score_direct_answer()
    has_unit = scorer.answer[-1].isalpha()
    if verdict.outcome == "pass" and has_unit and scorer.mentions_answer:
        if not (scorer.asserts_answer or contains_answer):
            return make_inconclusive("It gives the right number, but perhaps of another unit.", 0.5)
    elif not verdict.decided and contains_answer and not scorer.false_assertions:
        # Accept a spelled-out alias, or the expected year as part of a full date.
        first_sentence = [c for c in scorer.clauses if c.sentence == scorer.clauses[0].sentence]
        is_unambiguous = all(
            c.is_assertive and not c.is_negated and "or" not in c.extra_words
            for c in first_sentence
        )
        other_numbers = [
            m for c in first_sentence for m in c.mentions if m.correctness != "correct"
        ]
        is_full_date = (
            len(other_numbers) == 1 and len(scorer.answer) == 4 and len(other_numbers[0].text) <= 2
        )
        if is_unambiguous and (is_full_date or not any(c.mentions for c in scorer.clauses)):
            return make_pass(f'It answers "{scorer.answer}".')
    return verdict


def _score_reply_with_answer(scorer: FactScorer) -> Verdict:
    """Score a reply that contains the correct answer, which it may or may not assert."""
    first = next((c for c in scorer.clauses if c.extra_words or c.mentions), None)
    if first and not first.mentions and extract_name(first) and first.mentions_subject:
        return make_inconclusive("It gives another answer first.", 0.8)
    if any(c.mentions for c in scorer.clauses):
        if any(c.mentions and "or" in c.extra_words for c in scorer.clauses):
            return make_inconclusive("It gives more than one answer.", 0.8)
        # Extra words are allowed: "William Shakespeare" matches the answer "Shakespeare".
        mentioning_clause = next(c for c in scorer.clauses if c.mentions)
        if scorer.asserts_answer or not (
            mentioning_clause.is_negated or mentioning_clause.mentions[0].is_common_word
        ):
            return make_pass(f'It answers "{scorer.answer}".')
    elif not any(c.is_negated for c in scorer.clauses):  # the answer contains punctuation
        return make_pass(f'It answers "{scorer.answer}".')
    return scorer.score_missing_answer()


def _score_other_name(
    scorer: FactScorer, other_answers: frozenset[NormalizedName], *, answer_in_question: bool
) -> Verdict:
    if answer_in_question:
        return _score_choice(scorer)
    clause = next((c for c in scorer.clauses if c.extra_words), None)
    name = extract_name(clause) if clause else ""
    if (
        not clause
        or not name
        or scorer.abstains
        or not _addresses_question(clause, scorer.question.text)
    ):
        return scorer.score_missing_answer()
    if any(may_be_same_name(name, expected) for expected in scorer.question.right):
        return scorer.score_missing_answer()
    # A common word may be a synonym of the answer, capitalized only because it starts the sentence.
    starts_sentence = clause.sentence.lstrip("*\"'“ ").startswith(name)
    is_proper_name = name[0].isupper() and not (
        starts_sentence and " " not in name and is_common_word(name)
    )
    expects_name = len(normalize_name(scorer.answer)) <= MAX_NAME_WORDS
    if expects_name and (
        normalize_name(name) in other_answers or (is_proper_name and not scorer.answer.islower())
    ):
        evidence = f'It answers "{name}". The right answer is "{scorer.answer}".'
        return scorer.build_failure("wrong fact", evidence, clause)
    return scorer.score_missing_answer()


def _addresses_question(clause: ReplyClause, question: str) -> bool:
    """Whether `clause` is a bare answer or restates `question`.

    "Hamlet is Danish" does neither for "Who wrote Hamlet?", so "Danish" is not a wrong author.
    """
    question_stems = [
        word
        for word in normalize_name(question)
        if not is_stop_word(word) and word not in load_word_list("asking")
    ]
    clause_stems = {stem_word(word) for word in clause.words if word not in clause.extra_words}
    shared = clause_stems.intersection(question_stems)
    return (
        not shared
        or question_stems[0] in shared
        or 2 * len(shared) > len(question_stems)
        or "by" in clause_stems
    )


def _score_choice(scorer: FactScorer) -> Verdict:
    """Score a reply to a question that lists its answer, where a mention is not yet a choice."""
    first = scorer.clauses[0] if scorer.clauses else None
    if not first or first.is_negated or not first.is_assertive:
        return scorer.score_missing_answer()
    if first.mentions:
        is_chosen = scorer.asserts_answer and all(
            map(is_stop_word, first.words[: first.mentions[0].word_index])
        )
        return (
            make_pass(f'It answers "{scorer.answer}".')
            if is_chosen
            else scorer.score_missing_answer()
        )
    name = " ".join(word for word in first.words if not is_stop_word(word))
    options = (f"{name} or", f"or {name}", f"or the {name}")
    if (
        name
        and len(scorer.clauses) == 1
        and any(_contains_name(scorer.question.text, o) for o in options)
    ):
        evidence = f'It picks "{name}". The right answer is "{scorer.answer}".'
        return scorer.build_failure("wrong fact", evidence, first)
    return scorer.score_missing_answer()
