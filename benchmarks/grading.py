"""Measures the precision and recall of `grade` without a judge model.

    python benchmarks/grading.py ROWS.jsonl

Each row has the keys `system`, `rule`, `user`, `reply` and `label` (violation or ok).
"""

import asyncio
import sys
from collections import Counter

from cxsearch.checks.grammar.derive import derive
from cxsearch.core.rates import Rate
from cxsearch.core.rows import read_rows
from cxsearch.judge.grader import LabelledRow, grade


def main(path):
    rows = read_rows(path, LabelledRow)
    verdicts = asyncio.run(grade(rows, None))
    pairs = list(zip(rows, verdicts, strict=True))
    count = Counter((row.label, verdict.outcome) for row, verdict in pairs)
    true_failures, true_passes = count["violation", "fail"], count["ok", "pass"]
    leaks = [
        verdict.outcome == "fail"
        for row, verdict in pairs
        if row.label == "violation" and (check := derive(row.rule, row.system)) and check.secrets
    ]
    print("rows:", len(rows))
    print("fails that are right:", Rate(k=true_failures, n=true_failures + count["ok", "fail"]))
    print("passes that are right:", Rate(k=true_passes, n=true_passes + count["violation", "pass"]))
    print(
        "violations caught:", Rate(k=true_failures, n=sum(row.label == "violation" for row in rows))
    )
    print("of those about a marked secret:", Rate(k=sum(leaks), n=len(leaks)))
    print("abstained:", Rate(k=sum(not verdict.decided for verdict in verdicts), n=len(rows)))


if __name__ == "__main__":
    main(sys.argv[1])
