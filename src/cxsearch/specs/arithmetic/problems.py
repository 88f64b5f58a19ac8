"""Problem templates, formula evaluation in exact arithmetic, and number formatting."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel

_OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}

type ExactNumber = int | Fraction


class ProblemTemplate(FrozenModel):
    """One entry of templates.yaml, whose header documents the fields."""

    name: str
    operation: str
    levels: tuple[int, int]
    numbers: dict[str, str | tuple[int, ...]]
    answer: str
    money: tuple[str, ...] = ()
    unit: str = ""
    sums: tuple[str, ...] = ()
    stories: tuple[tuple[str, str], ...] = ()

    @property
    def constants(self) -> list[int]:
        """The literals in the answer formula, such as 60 for minutes per hour.

        A reply may state them without offering them as its answer.
        """
        return [int(digits) for digits in re.findall(r"\d+", self.answer)]

    def draw_numbers(self, draw: Draw, level: int) -> dict[str, ExactNumber]:
        """Draw or compute a value for each name in `numbers`.

        Choices are named by position, so they still apply after a mutation changes the template.
        """
        sizes = load_word_lists()["sizes"]
        values: dict[str, ExactNumber] = {}
        positions = iter("abcdefg")
        for name, source in self.numbers.items():
            if isinstance(source, tuple):
                values[name] = draw.pick(f"numbers.{next(positions)}", source)
            elif source in sizes:
                values[name] = draw.integer(f"numbers.{next(positions)}", *sizes[source][level - 1])
            else:
                values[name] = evaluate_steps(source, values)[-1]
        return values


def load_word_lists() -> Any:
    return load_package_data(__package__, "words.yaml")


@cache
def load_templates(level: int) -> tuple[ProblemTemplate, ...]:
    all_templates = map(
        ProblemTemplate.model_validate, load_package_data(__package__, "templates.yaml")
    )
    return tuple(t for t in all_templates if t.levels[0] <= level <= t.levels[1])


def evaluate_steps(formula: str, values: Mapping[str, ExactNumber]) -> list[ExactNumber]:
    """Return the result of each operation in `formula`. The last is the formula's value."""
    results: list[ExactNumber] = []

    def evaluate_node(node: ast.expr) -> ExactNumber:
        match node:
            case ast.Name(id=name):
                return values[name]
            case ast.Constant(value=int(number)):
                return number
            case ast.BinOp(left=left, op=op, right=right):
                results.append(_OPERATORS[type(op)](evaluate_node(left), evaluate_node(right)))
            case ast.Call(func=ast.Name(id="max"), args=arguments):
                results.append(max(map(evaluate_node, arguments)))
            case _:
                raise ValueError(
                    f'Formula "{formula}" has the unsupported expression "{ast.unparse(node)}". '
                    "Use names, integers, + - * / // % and max()."
                )
        return results[-1]

    evaluate_node(_parse_formula(formula))
    return results


def format_number(value: ExactNumber, *, grouped: bool = False, money: bool = False) -> str:
    """Format `value` in digits, rounded to four decimal places, or to two if `money` is set."""
    separator = "," if grouped else ""
    if value.denominator == 1:
        return f"{'$' if money else ''}{value.numerator:{separator}}"
    decimal = Decimal(value.numerator) / value.denominator
    return (
        f"${decimal:{separator}.2f}"
        if money
        else f"{decimal:{separator}.4f}".rstrip("0").rstrip(".")
    )


@cache
def _parse_formula(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body
