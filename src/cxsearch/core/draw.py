"""Named random choices, from which a case can be regenerated.

A generator takes all of its randomness from a `Draw`. Rerunning it with some choices fixed and
others changed gives a related case whose expected answer is recomputed, so mutation, splicing
and shrinking are implemented once and cannot produce an invalid case.
"""

from collections.abc import Mapping, Sequence
from random import Random


class Draw:
    """Makes and records choices.

    Names form the derivation tree: `question.a` and `question.b` belong to the constituent
    `question`, which a splice moves as a unit. Option 0 should be the simplest, since shrinking
    moves towards it. A repeated name gets the suffix `#2`, `#3`, ..., so drawing in a loop is safe.
    """

    def __init__(self, rng: Random, fixed: Mapping[str, int] | None = None) -> None:
        self._rng = rng
        self._fixed = fixed or {}
        self.choices: dict[str, int] = {}

    def index(self, name: str, size: int, weights: Sequence[float] | None = None) -> int:
        """An index below `size`. A fixed choice that is out of range or has weight 0 is redrawn."""
        key, repeat = name, 1
        while key in self.choices:
            repeat += 1
            key = f"{name}#{repeat}"
        value = self._fixed.get(key, -1)
        if not 0 <= value < size or (weights and not weights[value]):
            if weights:
                value = self._rng.choices(range(size), weights)[0]
            else:
                value = self._rng.randrange(size)
        self.choices[key] = value
        return value

    def pick[T](self, name: str, options: Sequence[T], weights: Sequence[float] | None = None) -> T:
        return options[self.index(name, len(options), weights)]

    def integer(self, name: str, low: int, high: int) -> int:
        """An integer from `low` to `high`, inclusive."""
        return low + self.index(name, high - low + 1)

    def chance(self, name: str, probability: float) -> bool:
        return bool(self.index(name, 2, (1 - probability, probability)))

    def several[T](self, name: str, options: Sequence[T], count: int) -> list[T]:
        """A sample of `count` options without replacement, in random order."""
        remaining = list(options)
        return [remaining.pop(self.index(f"{name}.{i}", len(remaining))) for i in range(count)]


def get_constituent(choice: str) -> str:
    """The label of the constituent that a choice belongs to."""
    return choice.partition(".")[0].partition("#")[0]
