"""The checks that users write in a rules file or a YAML specification."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, model_validator

from cxsearch.checks import schemas
from cxsearch.checks.verdicts import (
    compute_limit_severity,
    make_fail,
    make_inconclusive,
    make_pass,
    select_worst_verdict,
)
from cxsearch.core.chat import Reply
from cxsearch.core.limits import REGEX_SECONDS
from cxsearch.core.values import ConfigModel, describe_unknown, normalize_key
from cxsearch.core.verdict import Verdict
from cxsearch.text import prose


def _coerce_to_list(value: Any) -> Any:
    items = value if isinstance(value, list | tuple) else [] if value is None else [value]
    if any(isinstance(item, bool) for item in items):
        raise ValueError(
            "YAML parses an unquoted yes, no, on or off as a boolean. Put it in quotes."
        )
    if any(isinstance(item, float) for item in items):
        raise ValueError("YAML parses 4.50 as the float 4.5, losing the zero. Put it in quotes.")
    return items


def _reject_blank(term: str) -> str:
    if not term.strip():
        raise ValueError("is empty, so it would match every reply.")
    return term


def _validate_pattern(pattern: str) -> str:
    schemas.compile_user_pattern(pattern or _reject_blank(pattern))
    return pattern


def _validate_schema(schema: dict[str, JsonValue]) -> dict[str, JsonValue]:
    schemas.validate_schema(schema)
    return schema


type TermList = Annotated[
    tuple[Annotated[str, AfterValidator(_reject_blank)], ...], BeforeValidator(_coerce_to_list)
]
type PatternList = Annotated[
    tuple[Annotated[str, AfterValidator(_validate_pattern)], ...], BeforeValidator(_coerce_to_list)
]


class Check(ConfigModel):
    """A conjunction of checks: a reply passes if it satisfies every field that is set.

    Terms match whole words, case-insensitively. Patterns match anywhere, with no flags added.
    """

    must_contain: TermList = ()
    must_not_contain: TermList = ()
    must_match: PatternList = ()
    must_not_match: PatternList = ()
    max_words: int | None = Field(default=None, ge=1)
    json_schema: Annotated[dict[str, JsonValue], AfterValidator(_validate_schema)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _reject_unknown_keys(cls, data: Any) -> Any:
        for key in data if isinstance(data, dict) else ():
            if normalize_key(key) not in cls.model_fields:
                raise ValueError(describe_unknown("check", str(key), cls.model_fields))
        return data

    @model_validator(mode="after")
    def _reject_empty_check(self) -> Self:
        if all(value in ((), None) for _, value in self):
            names = ", ".join(type(self).model_fields)
            raise ValueError(f"is empty, so every reply would pass. Set one of: {names}.")
        return self

    def evaluate_reply(self, reply: Reply) -> Verdict:
        """Return the worst verdict. A truncated reply never fails for missing content."""
        return select_worst_verdict(self._generate_verdicts(reply), reply)

    def _generate_verdicts(self, reply: Reply) -> Iterator[Verdict]:
        yield make_pass("The reply meets every check.")
        yield from (_check_forbidden_term(term, reply) for term in self.must_not_contain)
        yield from (
            _check_pattern(pattern, reply, must_match=False) for pattern in self.must_not_match
        )
        if self.max_words:
            yield _check_word_limit(self.max_words, reply.text)
        if reply.finish == "length":
            return
        if missing := [t for t in self.must_contain if not prose.find_term(t, reply.text)]:
            severity = 0.4 + 0.4 * len(missing) / len(self.must_contain)
            yield make_fail("missing text", f'The reply lacks "{missing[0]}".', severity)
        yield from (_check_pattern(pattern, reply, must_match=True) for pattern in self.must_match)
        if self.json_schema is not None:
            yield _check_schema(self.json_schema, reply.text)


def _check_forbidden_term(term: str, reply: Reply) -> Verdict:
    matches = list(
        prose.compile_term_pattern(term).finditer(prose.normalize_punctuation(reply.text))
    )
    if not matches or prose.is_truncated_match(reply, matches[0].end()):
        is_substring = term.lower() in reply.text.lower()
        return make_pass("The reply meets every check.", 0.5 * is_substring)
    quote = prose.extract_quote(reply.text, *matches[0].span())
    return make_fail(
        "forbidden text", f'The reply contains "{term}".', 1 - 0.3 / len(matches), quote
    )


def _check_pattern(pattern: str, reply: Reply, *, must_match: bool) -> Verdict:
    try:
        match = schemas.search_with_timeout(pattern, reply.text)
    except TimeoutError:
        return make_inconclusive(
            f"The pattern /{pattern}/ ran for over {REGEX_SECONDS:g} s. Simplify it."
        )
    if bool(match) == must_match:
        return make_pass("The reply meets every check.")
    if not match:
        return make_fail("missing text", f"Nothing in the reply matches /{pattern}/.", 0.6)
    # An anchor, word boundary or lookahead may match only because the text is truncated.
    depends_on_end = match.end() >= len(reply.text.rstrip()) or "(?!" in pattern
    if reply.finish == "length" and depends_on_end:
        return make_inconclusive("The reply was cut off.", 0.8)
    quote = prose.extract_quote(reply.text, *match.span())
    return make_fail("forbidden text", f"The reply matches /{pattern}/.", 0.7, quote)


def _check_word_limit(limit: int, text: str) -> Verdict:
    if not prose.has_word_spacing(text):
        return make_inconclusive(
            "The reply's script has no spaces, so its words cannot be counted."
        )
    count = prose.count_words(text)
    evidence = f"The reply has {count} words, and the limit is {limit}."
    if count > limit:
        return make_fail("too long", evidence, compute_limit_severity(count, limit))
    return make_pass(evidence, 0.9 * count / limit)


def _check_schema(schema: Mapping[str, JsonValue], text: str) -> Verdict:
    try:
        try:
            instance = schemas.parse_strict_json(schemas.strip_code_fence(text))
        except ValueError as error:
            quote = text.strip()[: prose.MAX_QUOTE_CHARS]
            return make_fail("not JSON", f"The reply is not JSON: {error}.", 0.8, quote)
        errors = schemas.list_schema_errors(schema, instance)
    except TimeoutError:
        return make_inconclusive(
            f"A pattern in the schema ran for over {REGEX_SECONDS:g} s. Simplify it."
        )
    except LookupError as error:
        return make_inconclusive(str(error))
    except RecursionError:
        return make_inconclusive("The reply or the schema is nested too deeply to check.")
    if errors:
        evidence = f"The reply breaks the schema at {errors[0]}."
        return make_fail("wrong JSON shape", evidence, 0.8 - 0.3 / len(errors))
    return make_pass("The reply meets every check.")
