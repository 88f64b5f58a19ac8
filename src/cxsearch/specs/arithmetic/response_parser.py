"""Extracts the results that a reply claims, ignoring operands and side notes."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import starmap
from typing import Literal

from cxsearch.specs.arithmetic.problems import load_word_lists
from cxsearch.text.markup import BOLD
from cxsearch.text.numbers import Number, find_numbers
from cxsearch.text.sentences import SentenceBoundary, find_sentence_spans

_LIST_MARKER = re.compile(r"^[ #*]{0,8}(?:step \d{1,2}\b[.:)]?|\d{1,2}[.)](?= +\S))", re.I | re.M)
_LATEX_OPERATOR = re.compile(r"\\(?:times|cdot|div)|(?<=\d)x(?=\d)")
_MARKUP = re.compile(
    r"\\(?:text\w{0,2}|math\w{2}|left|right)\b|\\[()\[\]]|\\(?=[$% ])|\*\*|[`$]"
    r"|(?<=[a-z}])\^\{?2\b|(?<=[\d ])[Rr](?=\d)"  # the exponent in "m^2" and the R in "38 R5"
)
_NEW_PROBLEM = re.compile(
    r"^\W{0,6}(?:question|problem|exercise|example|q)\W{0,3}\d?\W{0,3}:"
    r"|\b(?:another|similar|next|new) (?:question|problem|example)",
    re.I,
)
_ANSWER_CUE = re.compile(
    r"(?:\banswer\b(?: to [^:=]{1,60}?)?(?: is| would be| will be|\W{0,3}[:=])|\\boxed|####)", re.I
)
_CONCLUSION_CUE = re.compile(r"^\W{0,9}(?:so|therefore|thus|hence|in total|in conclusion)\b", re.I)
_SIDE_NOTE = re.compile(
    r"\b(?:check|verify|verification|confirm|for example|for instance|e\.g|note|if you (?:meant|had"
    r"|want|need)|instead)\b"
    r"|^[ _]{0,6}\([^()]{1,200}\)?\W{0,4}$|^\W{0,6}that(?:['’]s| is) (?:about|roughly)\b",
    re.I,
)
_CORRECTION = re.compile(r"\b(?:wait|actually|correction|should be|I mean)\b", re.I)
_REASON = re.compile(r",? (?:since|because) |\((?=[^()=≈]{1,120}[=≈][^()]{1,120}\)\.?$)")
_IS_LARGER = re.compile(r" {0,4}(?:>|is {1,3}(?:the )?(?:larger|greater|bigger)\b)", re.I)
_NON_ASSERTION = re.compile(r"\b(?:if|whether|which|or|not|false)\b", re.I)
_DIVISION_IDENTITY = re.compile(r"=[ (]{0,4}[\d,]{1,12} {0,7}[*×][ \d,)]{1,20}\+[ \d]{1,12}\.?$")
_EQUALS = re.compile(r"=|≈|\\approx|\bequals?\b", re.I)
_OPERATOR = r"[-+*/×÷−–^·]|\b(?:x|plus|minus|times|(?:divided|multiplied) by|added to)\b"
_OPERATOR_BEFORE = re.compile(rf"[\w)%] {{0,3}}(?:{_OPERATOR})[ (]{{0,8}}$", re.I)
_OPERATOR_AFTER = re.compile(rf"%?(?: [a-z]{{1,15}})?[ )]{{0,4}}(?:{_OPERATOR})[ (]{{0,8}}\d", re.I)
_LINKING_VERB = re.compile(
    r"(?:\b(?:is|are|be|was|gives?|gets?|leaves|makes|has|have)|:)"
    r"(?: (?:us|you|about|approximately|exactly|a total of|now|still))?[ {]{0,4}$",
    re.I,
)
_RESULT_VERB = re.compile(r"\b(?:is|be|gives|makes|get)(?: us| you)?:? {1,4}$", re.I)
_RESULT_WORD = re.compile(
    r"\b(?:left|now|still|total|altogether|remain\w{0,3}|result|larger|greater|bigger|mean|area)\b",
    re.I,
)
_ARITHMETIC_TERM = re.compile(
    rf"{_RESULT_WORD.pattern}|\b(?:equals?|sum|product|quotient|difference|answer)\b|≈"
    rf"|\d ?(?:{_OPERATOR}) ?\d",
    re.I,
)
_TERM = re.compile(
    r"\b(?!(?:many|much|have|does|what|there|that|with|then|them)\b)(?:[a-z]{4,}|\d+)"
)
_MAX_SHORT_SENTENCE_WORDS = 5
_BRACKETED = re.compile(r"\([^()]{1,120}\)")
_LAST_CLAUSE = re.compile(r"\b(?:so|leaving|which is)\b[^,;]{1,120}$")
_REMAINDER = re.compile(
    r"(?:\bremainder\b|(?<=[\d ])[Rr](?=[ \d]))[^,;]{1,12}|\d{1,9}[a-z *]{1,28}\bleft"
)
_PRECISION = re.compile(r" (?:decimal|significant|d\.?p\b)")
_MAX_RESULTS_PER_SENTENCE = 6  # a sentence with more is treated as a table
_NEGATED = re.compile(r"(?:\bnot|n't|\bthan) {1,3}$", re.I)
_HEDGED = re.compile(r"\bor\b|\bbetween\b", re.I)
# How many characters before a number are searched for an operator, negation or linking verb.
_CONTEXT_CHARS = 40

# explicit: follows "the answer is", is a bare number, or is declared the larger operand.
# conclusion: starts with "so" or a synonym. equation: contains "=". statement: any other sentence.
type ClaimKind = Literal["explicit", "conclusion", "statement", "equation"]


@dataclass(frozen=True, slots=True)
class ResultClaim:
    """The result that one sentence states. `values` has several numbers if it is ambiguous."""

    values: tuple[Number, ...]
    kind: ClaimKind
    sentence: str  # verbatim from the reply

    def is_relevant_to(self, topic: str) -> bool:
        """Return False if the sentence is unrelated to `topic`, such as a shop's opening hours."""
        if self.kind != "statement" or len(self.sentence.split()) <= _MAX_SHORT_SENTENCE_WORDS:
            return True
        return bool(
            _ARITHMETIC_TERM.search(self.sentence)
            or _extract_terms(self.sentence) & _extract_terms(topic)
        )

    @property
    def is_correction(self) -> bool:
        return bool(_CORRECTION.search(self.sentence))


def extract_claims(
    reply: str, operands: Collection[Fraction], unit: str, *, is_comparison: bool
) -> list[ResultClaim]:
    """Return the results that `reply` states, in order and converted to `unit`.

    Parsing stops where the reply starts a new problem. `is_comparison` means that the question asks
    for the larger of `operands`.
    """
    claims: list[ResultClaim] = []
    follows_answer_cue = False
    masked = mask_markup(reply)
    for span in starmap(slice, find_sentence_spans(masked, SentenceBoundary.EXCEPT_DECIMAL_POINTS)):
        sentence = masked[span]
        if sentence in ("", ".", "!", "?"):
            continue
        if claims and _NEW_PROBLEM.search(sentence):
            break
        cue = _ANSWER_CUE.search(sentence)
        is_side_note = _SIDE_NOTE.search(sentence) and not (cue or _CORRECTION.search(sentence))
        if sentence.endswith("?") or (claims and is_side_note):
            continue
        raw_sentence = reply[span]
        start = cue.end() if cue else 0
        larger = _find_declared_larger(sentence, operands) if is_comparison and not cue else ()
        results = (
            larger
            or _find_results(_REASON.split(sentence)[0], operands, unit, start)
            or _find_results(sentence, operands, unit, start)
        )
        if results := _select_emphasized_results(results, raw_sentence, unit):
            is_explicit = follows_answer_cue or cue or larger
            kind = "explicit" if is_explicit else _classify_claim(sentence, results[0])
            claims.append(ResultClaim(results, kind, raw_sentence.strip()))
        if sentence.strip():
            follows_answer_cue = bool(cue) and not sentence[start:].strip(" :")
    return claims


def _extract_terms(text: str) -> set[str]:
    return {term.removesuffix("s") for term in _TERM.findall(text.lower())}


def mask_markup(reply: str) -> str:
    """Replace Markdown and LaTeX markup with spaces, preserving character offsets."""
    text = _LIST_MARKER.sub(lambda match: " " * len(match[0]), reply).replace("-$", " -")
    text = _LATEX_OPERATOR.sub(lambda match: "*".ljust(len(match[0])), text)
    return _MARKUP.sub(lambda match: " " * len(match[0]), text)


def _classify_claim(sentence: str, result: Number) -> ClaimKind:
    if not (sentence[: result.start] + sentence[result.end :]).strip(" .!*{}"):
        return "explicit"
    if _CONCLUSION_CUE.match(sentence):
        return "conclusion"
    return "equation" if "=" in sentence else "statement"


def _find_declared_larger(sentence: str, operands: Collection[Fraction]) -> tuple[Number, ...]:
    if _NON_ASSERTION.search(sentence):
        return ()
    larger = (n for n in find_numbers(sentence) if _IS_LARGER.match(sentence, n.end))
    return tuple({n.value: n for n in larger if n.value in operands}.values())


def _find_results(
    sentence: str, operands: Collection[Fraction], unit: str, start: int
) -> tuple[Number, ...]:
    """Return the numbers at or after offset `start` that could be the result of `sentence`."""
    follows_answer_cue = start > 0
    numbers = [n for n in find_numbers(sentence) if n.start >= start]
    if not numbers:
        return ()
    if unit == "left over" and _DIVISION_IDENTITY.search(sentence):  # "309 = 8 × 38 + 5"
        return (numbers[-1],)
    start = max((match.end() for match in _EQUALS.finditer(sentence)), default=0)
    candidates = [
        n for n in numbers if n.start >= start and _is_result_candidate(sentence, n, operands)
    ]
    if start and not candidates:  # "17 = 12 + 5"
        candidates = [n for n in numbers[:1] if sentence[n.end : start].strip() == "="]
    elif start:
        allows_multiple = unit == "left over" or _HEDGED.search(sentence, start)
        candidates = candidates if allows_multiple else candidates[: 2 if unit else 1]
    elif non_operands := [n for n in candidates if n.value not in operands]:
        candidates = (
            candidates
            if unit and len(list(_convert_to_unit(sentence, candidates, unit))) == 1
            else non_operands
        )
    elif not follows_answer_cue:
        candidates = _select_operand_as_answer(sentence, numbers, candidates)
    results = {n.value: n for n in _convert_to_unit(sentence, candidates, unit)}
    return tuple(results.values())


def _select_emphasized_results(
    results: tuple[Number, ...], raw_sentence: str, unit: str
) -> tuple[Number, ...]:
    """Narrow several `results` by formatting: prefer bold, unbracketed and last-clause numbers."""
    results = tuple(n for n in results if n.value) or results  # "with 0 left over"
    if unit != "percent":
        results = tuple(n for n in results if not raw_sentence.startswith("%", n.end)) or results
    remainder = [(_REMAINDER, True)] if unit == "left over" else []
    for pattern, keep_inside in (
        *remainder,
        (BOLD, True),
        (_BRACKETED, False),
        (_LAST_CLAUSE, True),
    ):
        if 1 < len(results) <= _MAX_RESULTS_PER_SENTENCE:
            spans = [range(*match.span()) for match in pattern.finditer(raw_sentence)]
            kept = [n for n in results if any(n.start in span for span in spans) == keep_inside]
            results = tuple(kept) or results
    return results


def _select_operand_as_answer(
    sentence: str, numbers: list[Number], candidates: list[Number]
) -> list[Number]:
    """Return the candidate that `sentence` offers as its answer, when all of them are operands."""
    if (
        len(numbers) > 1
        and candidates[-1:] == numbers[-1:]
        and _RESULT_VERB.search(_get_preceding_text(sentence, candidates[-1]))
    ):
        return candidates[-1:]
    if len(candidates) != 1:
        return []
    starts_sentence = not _get_preceding_text(sentence, candidates[0]).strip(" *")
    is_short = len(sentence.split()) <= 3 and starts_sentence
    return candidates if is_short or _RESULT_WORD.search(sentence) else []


def _get_preceding_text(sentence: str, number: Number) -> str:
    return sentence[max(number.start - _CONTEXT_CHARS, 0) : number.start]


def _is_result_candidate(sentence: str, number: Number, operands: Collection[Fraction]) -> bool:
    """Return False for an operand, a negated number, or "one" or "the two" used as a pronoun."""
    preceding_text = _get_preceding_text(sentence, number)
    number_text = sentence[number.start : number.end]
    if (
        number_text.lower() == "one"
        and preceding_text.strip()
        and not _LINKING_VERB.search(preceding_text)
    ):
        return False
    if number.spelled and preceding_text.endswith("the "):
        return False
    if "/" in number_text and all(
        n.value in operands for n in find_numbers(number_text.replace("/", " / "))
    ):
        return False
    return not (
        _OPERATOR_BEFORE.search(preceding_text)
        or _NEGATED.search(preceding_text)
        or _OPERATOR_AFTER.match(sentence, number.end)
        or _PRECISION.match(sentence, number.end)
    )


@cache
def _get_unit_conversions(unit: str) -> tuple[tuple[re.Pattern[str], Fraction], ...]:
    """Return a name pattern and a conversion factor for each unit with the dimension of `unit`."""
    dimension: dict[str, tuple[int, str]] = next(
        (k for k in load_word_lists()["units"].values() if unit in k), {}
    )
    return tuple(
        (re.compile(rf"[ {{]{{0,12}}(?:{names})(?!\w)", re.I), Fraction(size, dimension[unit][0]))
        for size, names in dimension.values()
    )


def _convert_to_unit(sentence: str, numbers: list[Number], unit: str) -> Iterator[Number]:
    """Convert `numbers` to `unit`, summing compound values such as "2 hours and 30 minutes"."""
    pending: Number | None = None
    pending_factor = Fraction(0)
    for number in numbers:
        factor = Fraction(0)
        for pattern, unit_factor in _get_unit_conversions(unit):
            if unit_match := pattern.match(sentence, number.end):
                factor = unit_factor
                number = replace(number, value=number.value * factor, end=unit_match.end())
                break
        if (
            pending
            and 0 < factor < pending_factor
            and sentence[pending.end : number.start].strip(" ,") in ("", "and")
        ):
            number = replace(number, value=pending.value + number.value, start=pending.start)
        elif pending:
            yield pending
        pending, pending_factor = number, factor
    if pending:
        yield pending
