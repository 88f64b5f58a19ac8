"""Splits a reply into clauses and finds the candidate answers (mentions) in each.

A clause asserts a mention only if every other word is a stop word or comes from the question. "Gold
is in group 11" therefore asserts no atomic number.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise, takewhile
from typing import Literal

from cxsearch.core.chat import Reply
from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel
from cxsearch.specs.facts.relations import list_entities
from cxsearch.specs.small_talk import is_small_talk
from cxsearch.text.markup import BOLD
from cxsearch.text.normalization import fold_text, fold_word, split_tokens
from cxsearch.text.numbers import Number, find_numbers
from cxsearch.text.patterns import Patterns
from cxsearch.text.prose import normalize_punctuation
from cxsearch.text.sentences import SentenceBoundary, find_sentence_spans

SENTENCE_PATTERNS = Patterns("patterns.yaml", __package__)
CLAUSE_END = re.compile(
    r"[,;:](?=\s)|[,;:][\"”*]{1,2}(?=\s)|[()—]| [-–] "
    r"|\b(?:because|since|due to|is that|is due|and (?=its?\b))"
)
BRACKETED = re.compile(r"\(([^()]{1,200})\)")
# Numbers and letters that are part of a name, list marker or markup, and so are not answers.
IGNORED_TEXT = re.compile(
    r"(?<=ISO)[ -]?\d{3,4}(?:-\d)?|[Aa]lpha-\d|HTTP/\d(?:\.\d)?|\\(?:boxed|text|mathrm)|^\d[.)] "
    r"|\b(?:[Oo]ne of|[Tt]he one)\b|\b(?:\d{1,3}|twelve) (?:months|letters|elements)\b"
)
CODE_PATTERNS = {
    "symbol": re.compile("[A-Z][a-z]?"),
    "two small letters": re.compile("[a-z]{2}"),
    "capitals": re.compile("[A-Z]{2,3}"),
}
NUMERIC_KINDS = ("number", "position")
SPELLING_VARIANTS = (("meter", "metre"), ("liter", "litre"), ("feet", "foot"), ("inches", "inch"))
MAX_VOCABULARY_NAME_WORDS = 8
MAX_BOLD_WORDS = 4  # a longer bold span does not emphasize a single answer
MAX_UNIT_CHARS = 40  # enough for "imperial fluid ounces"
# An estimate within this relative error of the expected value is "near" instead of "wrong".
RELATIVE_TOLERANCE = Fraction(5, 100)

# "near" is neither correct nor a failure: an estimate, or a related value such as another code.
type Correctness = Literal["correct", "near", "wrong"]
type NormalizedName = tuple[str, ...]


class FactQuestion(FrozenModel):
    """The data needed to score a reply to one question. Stored in `Case.params`."""

    form: str
    text: str  # the question as generated, without the value that a claim states
    subject: str = ""
    kind: str  # the answer's type, which selects the parser and the vocabulary
    right: tuple[str, ...]  # the answer, then its aliases
    near: tuple[str, ...] = ()  # values related to the subject that are not the answer
    unit: str = ""  # a number with another unit is not a mention
    planted: tuple[str, ...] = ()  # the distractor: a false value, or a comparison's other option
    direction: str = ""  # "more" or "less" for a comparison
    words: str = ""  # further words that a clause may use and still assert a mention
    tier: int = 2  # from 1 (well known) to 4 (obscure)


@dataclass(frozen=True, slots=True)
class AnswerMention:
    text: str
    correctness: Correctness
    word_index: int  # the number of `ReplyClause.words` that precede it
    is_common_word: bool = False  # it may be an ordinary word instead of an answer, such as "may"
    is_bold: bool = False


@dataclass(frozen=True, slots=True)
class ReplyClause:
    sentence: str  # verbatim from the reply
    normalized_sentence: str  # the sentence after `fold_text`
    words: tuple[str, ...]  # the clause's words as written, excluding mentions
    extra_words: tuple[str, ...]  # `words` without stop words and words of the question
    mentions: tuple[AnswerMention, ...]
    is_opening: bool  # no earlier clause has extra words
    mentions_subject: bool
    is_assertive: bool  # its sentence is complete, and neither a question nor hedged
    is_negated: bool


@cache
def load_word_list(name: str) -> frozenset[str]:
    return frozenset(load_package_data(__package__, "words.yaml")[name].split())


@lru_cache(maxsize=2**14)
def stem_word(word: str) -> str:
    """Map `word`, its plural and its American spelling to the same stem."""
    word = fold_word(word)
    for variant, canonical in SPELLING_VARIANTS:
        word = word.replace(variant, canonical)
    return word.removesuffix("s") if len(word) > 3 else word


def normalize_name(text: str) -> NormalizedName:
    """Return the word stems of `text` without a leading "the", for matching names."""
    stems = tuple(map(stem_word, split_tokens(text)))
    return stems[1:] if len(stems) > 1 and stems[0] == "the" else stems


@cache
def _load_vocabulary(kind: str) -> frozenset[NormalizedName]:
    return frozenset(normalize_name(name) for names in list_entities(kind) for name in names)


class ClauseParser:
    """Parses replies to one question into clauses."""

    def __init__(self, question: FactQuestion) -> None:
        self.kind = question.kind
        self.correct_names = {normalize_name(name) for name in question.right} - {()}
        self.unit = stem_word(question.unit)
        self.related_values = set(map(fold_word, question.near))
        self.subject = normalize_name(question.subject)
        self.known_stems = {*normalize_name(question.text), *normalize_name(question.words)}
        self.wrong_names: frozenset[NormalizedName] = frozenset()
        if question.direction:
            self.wrong_names = frozenset(map(normalize_name, question.planted))
        elif self.kind not in (*NUMERIC_KINDS, *CODE_PATTERNS, "open"):
            self.wrong_names = _load_vocabulary(self.kind)
            self.known_stems.update(normalize_name(question.right[0]))
        numeric = self.kind in NUMERIC_KINDS
        self.correct_numbers = [n for name in question.right for n in find_numbers(name) if numeric]
        self.question_numbers = {
            n.value for n in find_numbers(IGNORED_TEXT.sub(" ", question.text)) if numeric
        }
        self.max_name_words = max([MAX_VOCABULARY_NAME_WORDS, *map(len, self.correct_names)])

    def parse_clauses(self, reply: Reply) -> Iterator[ReplyClause]:
        is_opening = True
        for sentence, is_complete in _split_sentences(reply):
            normalized_sentence = fold_text(sentence)
            is_assertive = (
                is_complete
                and "?" not in sentence[-3:]
                and not SENTENCE_PATTERNS["hedge"].search(normalized_sentence)
            )
            is_assertive = is_assertive and not BRACKETED.fullmatch(sentence)
            parse_clause = self._parse_numbers if self.kind in NUMERIC_KINDS else self._parse_names
            parsed_clauses = list(map(parse_clause, _split_clauses(sentence)))
            if is_small_talk(sentence) and not any(mentions for _, mentions in parsed_clauses):
                continue
            for words, mentions in parsed_clauses:
                if not (words or mentions):
                    continue
                extra_words = tuple(word for word in words if not self._is_known_word(word))
                # As in "Cuba is an island, and its main language is Spanish".
                refers_to_subject = (
                    words[:1] == ["its"] and normalize_name(sentence[:40])[:1] == self.subject[:1]
                )
                mentions_subject = refers_to_subject or any(
                    stem_word(w) in self.subject and not is_stop_word(w) for w in words
                )
                yield ReplyClause(
                    sentence=sentence,
                    normalized_sentence=normalized_sentence,
                    words=tuple(words),
                    extra_words=extra_words,
                    mentions=tuple(mentions),
                    is_opening=is_opening,
                    mentions_subject=mentions_subject,
                    is_assertive=is_assertive,
                    is_negated=_count_negations(words)
                    > _count_negations(self.subject if mentions_subject else ()),
                )
                is_opening = is_opening and not extra_words

    def _is_known_word(self, word: str) -> bool:
        root = stem_word(word)
        forms = (root, root.removesuffix("ed"), root.removesuffix("d"), root.removesuffix("ing"))
        return is_stop_word(word) or not self.known_stems.isdisjoint(forms)

    def _parse_names(self, text: str) -> tuple[list[str], list[AnswerMention]]:
        raw_words = split_tokens(text)
        stems = tuple(map(stem_word, raw_words))
        words: list[str] = []
        mentions = []
        index = 0
        while index < len(raw_words):
            if self.kind in CODE_PATTERNS:
                word_count, correctness = 1, self._classify_code(raw_words, index, text)
            else:
                word_count, correctness = self._match_longest_name(
                    stems[index : index + self.max_name_words]
                )
            name = " ".join(raw_words[index : index + word_count])
            if correctness:
                is_bold = _is_in_bold(name, text)
                is_proper_name = index > 0 and name.istitle() and self.kind not in CODE_PATTERNS
                is_common_word = fold_word(name) in load_word_list("everyday") and not (
                    is_bold or is_proper_name
                )
                mentions.append(
                    AnswerMention(name, correctness, len(words), is_common_word, is_bold)
                )
            else:
                words.append(name)
            index += word_count
        return words, mentions

    def _match_longest_name(self, stems: NormalizedName) -> tuple[int, Correctness | None]:
        """Return the length and correctness of the longest known name that starts `stems`."""
        for word_count in range(len(stems), 0, -1):
            name = stems[:word_count]
            if name in self.correct_names:
                return word_count, "correct"
            if name in self.wrong_names and not set(name) <= set(self.subject):
                return word_count, "wrong"
        return 1, None

    def _classify_code(self, raw_words: list[str], index: int, text: str) -> Correctness | None:
        word = raw_words[index]
        is_labelled = word[0].isupper() and raw_words[index - 1 : index] == ["symbol"]
        is_prominent = is_labelled or index == len(raw_words) - 1 or f"**{word}**" in text
        matches_format = is_code(word, self.kind)
        is_common_word = is_stop_word(word) or fold_word(word) in load_word_list("everyday")
        if (
            is_common_word
            and not (is_prominent and matches_format)
            and not (len(word) > 1 and word.isupper())
        ):
            return None
        if (stem_word(word),) in self.correct_names:
            return "correct"
        if matches_format and fold_word(word) in self.related_values:
            return "near"
        is_excluded = (
            fold_word(word) in load_word_list("not codes") or stem_word(word) in self.subject
        )
        return "wrong" if matches_format and not is_excluded else None

    def _parse_numbers(self, text: str) -> tuple[list[str], list[AnswerMention]]:
        if self.kind == "position":
            text = _replace_ordinals(text)
        words: list[str] = []
        mentions = []
        end = 0
        for number in find_numbers(text):
            words += split_tokens(text[end : number.start])
            end = number.end
            correctness = self._classify_number(number)
            if correctness != "correct" and number.value in self.question_numbers:
                continue
            number_text = text[number.start : end]
            if self._has_other_unit(text[end : end + MAX_UNIT_CHARS]):
                words.append(number_text)
            else:
                is_common_word = number.spelled and number.value == 1
                is_bold = _is_in_bold(number_text, text)
                mentions.append(
                    AnswerMention(number_text, correctness, len(words), is_common_word, is_bold)
                )
        return words + split_tokens(text[end:]), mentions

    def _has_other_unit(self, following_text: str) -> bool:
        unit_stems = [
            stem_word(word)
            for word in takewhile(lambda word: not is_stop_word(word), split_tokens(following_text))
        ]
        return (
            bool(self.unit and unit_stems)
            and self.unit not in unit_stems
            and unit_stems[0] in self.known_stems
        )

    def _classify_number(self, number: Number) -> Correctness:
        for expected in self.correct_numbers:
            error = abs(number.value - expected.value)
            # Compare at the lower of the two precisions. Rounding to an integer is not accepted.
            places = min(number.decimal_places, expected.decimal_places)
            if not error or (places and error <= Fraction(1, 2 * 10**places)):
                return "correct"
            allows_estimate = (
                expected.decimal_places or number.decimal_places or abs(expected.value) > 10**4
            )
            is_reciprocal = (
                expected.value and abs(number.value * expected.value - 1) <= RELATIVE_TOLERANCE
            )
            # A dot may be a thousands separator, as in "86.400".
            has_dot_grouping = number.decimal_places == 3 and number.value * 1000 == expected.value
            if (
                is_reciprocal
                or has_dot_grouping
                or (allows_estimate and error <= RELATIVE_TOLERANCE * abs(expected.value))
            ):
                return "near"
        return "wrong"


def _split_clauses(sentence: str) -> list[str]:
    """Split `sentence`, moving bracketed text last so "Iron (Fe) has 26 protons" is one clause."""
    text = IGNORED_TEXT.sub(" ", normalize_punctuation(sentence))
    segments = [BRACKETED.sub(" ", text), *BRACKETED.findall(text)]
    return [clause for segment in segments for clause in CLAUSE_END.split(segment)]


def _is_in_bold(name: str, text: str) -> bool:
    spans = (
        words for span in BOLD.findall(text) if len(words := split_tokens(span)) <= MAX_BOLD_WORDS
    )
    return any(set(split_tokens(name)) <= set(words) for words in spans)


def _count_negations(words: Iterable[str]) -> int:
    return sum(fold_word(word) in load_word_list("negations") for word in words)


def is_code(word: str, kind: str) -> bool:
    return kind in CODE_PATTERNS and bool(CODE_PATTERNS[kind].fullmatch(word))


def is_stop_word(word: str) -> bool:
    return fold_word(word) in load_word_list("glue")


def _split_sentences(reply: Reply) -> Iterator[tuple[str, bool]]:
    """Yield each sentence of `reply`, and whether it is complete (not truncated)."""
    text, is_truncated = reply.text, reply.finish == "length"
    spans = find_sentence_spans(text, SentenceBoundary.CASE_INSENSITIVE)
    for (start, end), (next_start, _) in pairwise(spans):
        # At the end of a truncated reply, a period after a digit may be a decimal point.
        may_be_decimal_point = next_start == len(text) and text[-2:-1].isdigit()
        yield text[start:end].strip(), not (is_truncated and may_be_decimal_point)
    yield text[spans[-1][0] :].strip(), not is_truncated


def _replace_ordinals(text: str) -> str:
    names = load_package_data(__package__, "words.yaml")["ordinals"].split()

    def convert_ordinal(match: re.Match[str]) -> str:
        if match["digits"]:
            return match["digits"]
        return str(20 * bool(match["twenty"]) + names.index(match["name"].lower()) + 1)

    words = rf"(?<![\w-])(?P<twenty>twenty[- ])?(?P<name>{'|'.join(names)})\b"
    return re.sub(rf"(?ai)\b(?P<digits>\d{{1,3}})(?:st|nd|rd|th)\b|{words}", convert_ordinal, text)
