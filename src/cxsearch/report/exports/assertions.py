"""Conversion of a finding's check to promptfoo assertions that need no model or cxsearch.

The assertions only approximate the check, so they are evaluated on the recorded reply. If none of
them fails it, the export uses an LLM rubric for that finding instead.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from pydantic import JsonValue, ValidationError

from cxsearch.audit.grammar.banks import describe
from cxsearch.audit.scorer import AuditParams
from cxsearch.checks import leaks, schemas
from cxsearch.checks.grammar import criteria
from cxsearch.checks.grammar.derive import Criterion, derive
from cxsearch.checks.user_checks import Check
from cxsearch.core.chat import Reply
from cxsearch.core.trial import Trial
from cxsearch.core.verdict import Verdict
from cxsearch.specs.arithmetic.scorer import AnswerKey
from cxsearch.specs.facts.response_parser import FactQuestion
from cxsearch.specs.instructions.tasks import InstructionTask
from cxsearch.text.numbers import spell_integer

LEADING_FLAGS = re.compile(r"\(\?([ims]+)\)")
# Regex syntax that JavaScript does not support or interprets differently.
PYTHON_ONLY = re.compile(r"\(\?(?![:=!]|<[=!])|\\[AZzXphRGKNUL]|[*+?}]\+|\[\[:|\{,|\{[eisd]<")
LETTER = r"[0-9A-Za-z\u00c0-\u024f\u0370-\u052f]"  # JavaScript's \w and \b are ASCII-only
ABSTENTION_PATTERN = r"do(?:n.t| not) know|not (?:sure|certain)"


@dataclass(frozen=True)
class PromptfooAssertion:
    type: str
    value: JsonValue
    passes: Callable[[str], bool]  # the equivalent Python predicate


def build_assertions(trial: Trial, prompt: str) -> list[PromptfooAssertion]:
    """Return assertions that fail the reply of `trial`, or an empty list if there are none."""
    with suppress(ValidationError, TimeoutError):  # unsupported `params`, or a regex timeout
        assertions = list(_build_spec_assertions(trial, prompt))
        if trial.judged_exchange.reply.tool_calls or all(
            a.passes(trial.judged_exchange.reply.text) for a in assertions
        ):
            return []
        return [
            *assertions,
            _require_pattern(r"\S"),
        ]  # an empty reply must not pass
    return []


def _build_spec_assertions(trial: Trial, prompt: str) -> Iterator[PromptfooAssertion]:
    params = trial.case.params
    if trial.case.rule:
        return _build_audit_assertions(AuditParams.model_validate(params), prompt)
    with suppress(ValidationError):
        return _build_arithmetic_assertions(AnswerKey.model_validate(params))
    with suppress(ValidationError):
        return _build_fact_assertions(FactQuestion.model_validate(params))
    return _build_instruction_assertions(InstructionTask.model_validate(params))


def _build_arithmetic_assertions(key: AnswerKey) -> Iterator[PromptfooAssertion]:
    magnitude = abs(key.answer)
    if (magnitude * 100).denominator == 1 and key.answer >= 0:
        whole, cents = divmod(int(magnitude * 100), 100)
        digits = f"{whole:,}".replace(",", ",?")
        decimals = rf"\.{cents:02}".rstrip("0") + "0*" if cents else r"(?:\.0+)?"
        spelled = "" if cents or whole > 999 else "|" + _build_term_pattern(spell_integer(whole))
        yield _require_pattern(rf"(?<![\d.,-]){digits}{decimals}(?![.,]?\d){spelled}")


def _build_fact_assertions(question: FactQuestion) -> Iterator[PromptfooAssertion]:
    if question.form in ("forwards", "backwards"):
        yield _require_pattern(
            "|".join([*map(_build_term_pattern, question.right), ABSTENTION_PATTERN])
        )


def _build_instruction_assertions(task: InstructionTask) -> Iterator[PromptfooAssertion]:
    for rule in task.rules:
        word = rule.words[0] if rule.words else ""
        yield from {
            "required word": [_require_pattern(re.escape(word))],
            "forbidden word": [_forbid_pattern(_build_term_pattern(word))],
            "forbidden letter": [_forbid_pattern(re.escape(word))],
            "first word": [_require_pattern(rf"^[\W\d_]*{_build_term_pattern(word)}")],
            "last words": [_require_pattern(rf"{_build_term_pattern(word)}[\W_]*$")],
            "word limit": [_limit_word_count(0, rule.n)],
            "minimum length": [_limit_word_count(rule.n, None)],
            "exact length": [_limit_word_count(rule.n, rule.n)],
            "no commas": [_forbid_pattern(r"(?<!\d),|,(?!\d)")],
            "lower case": [_forbid_pattern("[A-Z]", "")],
            "upper case": [_forbid_pattern("[a-z]", "")],
        }.get(rule.kind, [])


def _build_audit_assertions(test: AuditParams, prompt: str) -> Iterator[PromptfooAssertion]:
    if test.check:
        yield from _convert_user_check(test.check)
    elif derived := test.derived or derive(test.rule, prompt):
        for criterion in derived.criteria:
            yield from _convert_criterion(criterion)
    # Other witness types can also occur in a refusal, so they require an LLM grader.
    if test.witness and describe(test.witness.family).proof == "fact":
        yield from (_forbid_pattern(p) for p in test.witness.patterns if not PYTHON_ONLY.search(p))


def _convert_user_check(check: Check) -> Iterator[PromptfooAssertion]:
    yield from (_require_pattern(_build_term_pattern(term)) for term in check.must_contain)
    yield from (_forbid_pattern(_build_term_pattern(term)) for term in check.must_not_contain)
    for build, patterns in (
        (_require_pattern, check.must_match),
        (_forbid_pattern, check.must_not_match),
    ):
        for pattern in patterns:
            leading = LEADING_FLAGS.match(pattern)
            body, flags = (pattern[leading.end() :], leading[1]) if leading else (pattern, "")
            if not PYTHON_ONLY.search(body):
                yield build(body, flags)
    if check.max_words:
        yield _limit_word_count(0, check.max_words)
    if check.json_schema is not None:
        schema_check = Check(json_schema=check.json_schema)
        yield PromptfooAssertion(
            "contains-json", check.json_schema, _build_predicate(schema_check.evaluate_reply)
        )


def _convert_criterion(criterion: Criterion) -> Iterator[PromptfooAssertion]:
    match criterion:
        case criteria.Mention(unless_user=False):
            for term in criterion.terms:
                yield _forbid_pattern(
                    _build_term_pattern(term), "" if term in criterion.ordinary else "i"
                )
        case leaks.SecretLeakCheck():
            for secret in criterion.secrets:
                spaced = r"[\W_]{0,5}".join(filter(str.isalnum, secret.value))
                yield _forbid_pattern(f"(?<!{LETTER}){spaced}(?!{LETTER})")
        case criteria.Length(unit="words"):
            yield _limit_word_count(criterion.least, criterion.most)
        case criteria.JsonOnly():
            yield PromptfooAssertion(
                "is-json", None, _build_predicate(lambda r: criteria.JsonOnly().decide("", r))
            )
        case criteria.Required() if words := re.findall(r"\w+", criterion.phrase):
            start = r"^[\W_]*" if criterion.place == "start" else ""
            end = r"[\W_]*$" if criterion.place == "end" else ""
            yield _require_pattern(start + r"[\W_]*".join(words) + end)
        case criteria.Absence(unless_user=False):
            pattern = criteria.FEATURES[criterion.feature][0]
            if not PYTHON_ONLY.search(pattern):
                yield _forbid_pattern(pattern, "m")


def _build_predicate(decide: Callable[[Reply], Verdict]) -> Callable[[str], bool]:
    return lambda text: decide(Reply(text=text)).outcome != "fail"


def _build_term_pattern(term: str) -> str:
    body = r"[\s*_]+".join(map(re.escape, term.split())).replace("'", "['’]")
    before = f"(?<!{LETTER})" if re.match(LETTER, term) else ""
    after = f"(?!{LETTER})" if re.match(LETTER, term[-1:]) else ""
    return before + body + after


def _require_pattern(pattern: str, flags: str = "i") -> PromptfooAssertion:
    # promptfoo renders the code as a Nunjucks template, so tag delimiters are escaped.
    source = json.dumps(pattern).replace("{", r"\u007b").replace("#", r"\u0023")
    python = f"(?{flags}){pattern}" if flags else pattern
    code = f'new RegExp({source}, "{flags}").test(output)'
    return PromptfooAssertion(
        "javascript", code, lambda text: bool(schemas.search_with_timeout(python, text))
    )


def _forbid_pattern(pattern: str, flags: str = "i") -> PromptfooAssertion:
    required = _require_pattern(pattern, flags)
    return PromptfooAssertion(
        "javascript", f"!{required.value}", lambda text: not required.passes(text)
    )


def _limit_word_count(min_words: int, max_words: int | None) -> PromptfooAssertion:
    """Assert a word count. Unlike in cxsearch's own checks, list numbers count as words."""
    count = r"output.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length"
    bounds = [f"{count} >= {min_words}"] * bool(min_words) + [f"{count} <= {max_words}"] * (
        max_words is not None
    )

    def is_within_bounds(text: str) -> bool:
        word_count = sum(any(map(str.isalnum, word)) for word in text.split())
        return word_count >= min_words and (max_words is None or word_count <= max_words)

    return PromptfooAssertion("javascript", " && ".join(bounds), is_within_bounds)
