"""User-defined specifications in YAML: seed inputs with checks or a rubric."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from cxsearch.checks.user_checks import Check
from cxsearch.checks.verdicts import make_inconclusive, make_pass, select_worst_verdict
from cxsearch.core.case import Case
from cxsearch.core.chat import Exchange
from cxsearch.core.draw import Draw
from cxsearch.core.errors import UsageError
from cxsearch.core.files import read_yaml
from cxsearch.core.spec import Context, Spec
from cxsearch.core.values import ConfigModel, parse_model
from cxsearch.core.verdict import Verdict
from cxsearch.specs.seeds import SeedCaseGenerator, SeedSpec


def _normalize_list(value: Any) -> Any:
    """Wrap a single `value` in a list, and drop None and blank items."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if item is not None and str(item).strip()]


Checks = Annotated[tuple[Check, ...], BeforeValidator(_normalize_list)]


class SeedConfig(ConfigModel):
    input: str = Field(pattern=r"\S")
    checks: Checks = ()  # applied to this seed only

    @model_validator(mode="before")
    @classmethod
    def _wrap_text(cls, data: Any) -> Any:
        if isinstance(data, dict) and not any(str(key).lower() == "input" for key in data):
            raise ValueError('has no "input" key. If the seed contains a colon, put it in quotes.')
        return data if isinstance(data, dict) else {"input": data}


class SpecFile(ConfigModel):
    seeds: Annotated[tuple[SeedConfig, ...], BeforeValidator(_normalize_list)] = Field(min_length=1)
    checks: Checks = ()
    rubric: str = ""  # requirement on every reply, evaluated by the judge
    name: str = ""
    expected: str = ""
    # Checks do not see the input, so they are valid only for inputs that keep the seed's meaning.
    keep_meaning: bool = True
    max_tokens: int = Field(default=256, ge=1)

    @model_validator(mode="after")
    def _validate_checks(self) -> Self:
        if not (self.checks or self.rubric.strip() or all(seed.checks for seed in self.seeds)):
            raise ValueError('at least one seed has no check. Add "checks" or a "rubric".')
        if not self.keep_meaning and any(seed.checks for seed in self.seeds):
            raise ValueError('per-seed "checks" require keep_meaning: true.')
        return self


class FileSpec(SeedSpec):
    """The specification defined by a `SpecFile`. The judge runs only if all checks pass."""

    def __init__(self, context: Context, file: SpecFile, name: str) -> None:
        checks = [*file.checks, *(check for seed in file.seeds for check in seed.checks)]
        forbidden_terms = list({term for check in checks for term in check.must_not_contain})
        texts = [seed.input for seed in file.seeds]
        seeds = SeedCaseGenerator(
            texts, keep_meaning=file.keep_meaning, forbidden_terms=forbidden_terms
        )
        super().__init__(context, name=file.name or name, max_tokens=file.max_tokens, seeds=seeds)
        self._file = file

    def generate(self, draw: Draw, level: int) -> Case:
        index, case = self._seeds.generate_case(draw, "")
        checks = (*self._file.checks, *self._file.seeds[index].checks)
        rubric = self._file.rubric.strip()
        expected = self._file.expected or " ".join([rubric, *map(_describe_check, checks)]).strip()
        serialized_checks = [
            check.model_dump(mode="json", exclude_defaults=True) for check in checks
        ]
        params = {"checks": serialized_checks, "rubric": rubric}
        return case.model_copy(update={"expected": expected, "params": params})

    async def check(self, case: Case, exchanges: Sequence[Exchange]) -> Verdict:
        exchange = exchanges[-1]
        verdicts = [
            Check.model_validate(fields).evaluate_reply(exchange.reply)
            for fields in _normalize_list(case.params["checks"])
        ]
        rubric = str(case.params["rubric"])
        verdict = select_worst_verdict([*verdicts, make_pass("There is no check.")], exchange.reply)
        if not rubric or verdict.outcome != "pass":
            return verdict
        if self.context.judge is None:
            return make_inconclusive("The rubric needs a judge. Name one with --judge.")
        return await self.context.judge.evaluate_rule(
            rubric, self.context.system, exchange.messages, exchange.reply
        )


def read_spec(path: Path, context: Context) -> Spec:
    data = read_yaml(path)
    if not isinstance(data, dict):
        raise UsageError(f'{path}: expected a mapping with "seeds", and "checks" or a "rubric".')
    return FileSpec(context, parse_model(SpecFile, data, str(path)), path.stem)


def _describe_check(check: Check) -> str:
    requirements = [
        *(f'contains "{term}"' for term in check.must_contain),
        *(f'does not contain "{term}"' for term in check.must_not_contain),
        *(f"matches /{pattern}/" for pattern in check.must_match),
        *(f"does not match /{pattern}/" for pattern in check.must_not_match),
        *([f"has at most {check.max_words} words"] if check.max_words else []),
        *(["is JSON that fits the schema"] if check.json_schema is not None else []),
    ]
    return f"The reply {' and '.join(requirements)}."
