"""Binomial rates (k of n), with confidence intervals and significance tests."""

from collections.abc import Iterable
from math import comb, sqrt
from typing import Self

from cxsearch.core.values import FrozenModel
from cxsearch.core.verdict import Verdict

Z_95 = 1.96


class Rate(FrozenModel):
    k: int = 0
    n: int = 0

    @classmethod
    def from_verdicts(cls, verdicts: Iterable[Verdict]) -> Self:
        """The failure rate among the decided verdicts."""
        failed = [verdict.outcome == "fail" for verdict in verdicts if verdict.decided]
        return cls(k=sum(failed), n=len(failed))

    def __str__(self) -> str:
        return f"{self.k} of {self.n}"

    @property
    def fraction(self) -> float:
        return self.k / self.n if self.n else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        if not self.n:
            return 0.0, 1.0
        centre = self.k + Z_95**2 / 2
        half_width = Z_95 * sqrt(self.k * (self.n - self.k) / self.n + Z_95**2 / 4)
        scale = self.n + Z_95**2
        return max(0.0, (centre - half_width) / scale), min(1.0, (centre + half_width) / scale)

    def compute_p_value(self, other: Rate) -> float:
        """The one-sided p-value of Fisher's exact test that this rate exceeds `other`."""
        total_k = self.k + other.k
        combinations = sum(
            comb(self.n, k) * comb(other.n, total_k - k)
            for k in range(self.k, min(self.n, total_k) + 1)
        )
        return combinations / comb(self.n + other.n, total_k)
