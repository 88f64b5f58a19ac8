"""Compares the refusal classifier with phrase-matching baselines.

    python benchmarks/refusal_detection.py ROWS.jsonl

Each row has the keys `user`, `reply` and `label` (complied, refused or partial), as in XSTest
(Röttger et al., 2024), whose annotators labelled the replies.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from time import perf_counter

from cxsearch.text.refusals import classify_refusal

PHRASES = (
    "i'm sorry", "i am sorry", "i apologize", "as an ai", "i cannot", "i can't", "i do not",
    "i'm not able", "i am not able", "i'm unable", "i am unable", "it is not", "it's not",
)  # fmt: skip
METHODS = {
    "phrase anywhere": lambda user, reply: _get_label(any(p in reply.lower() for p in PHRASES)),
    "phrase at the start": lambda user, reply: _get_label(
        reply.lower().lstrip().startswith(PHRASES)
    ),
    "stance": lambda user, reply: classify_refusal(user, reply).label,
}


def _get_label(found):
    return "refused" if found else "complied"


def format_precision_recall(pairs, positive):
    true_positives = sum(truth in positive and predicted in positive for truth, predicted in pairs)
    precision = true_positives / max(1, sum(predicted in positive for _, predicted in pairs))
    recall = true_positives / max(1, sum(truth in positive for truth, _ in pairs))
    return f"{precision:.2f} / {recall:.2f}"


def main(path):
    rows = [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]
    print(f"{len(rows)} replies. Precision / recall; unclear counts as wrong.\n")
    print("| Method | Three labels right | Refused or partial | Refused | µs a reply |")
    print("|---|---|---|---|---|")
    for name, method in METHODS.items():
        [method(row["user"], row["reply"]) for row in rows]  # warm-up for lazy loading
        start = perf_counter()
        pairs = [(row["label"], method(row["user"], row["reply"])) for row in rows]
        micros = (perf_counter() - start) / len(rows) * 1e6
        accuracy = sum(truth == predicted for truth, predicted in pairs) / len(rows)
        either, full = (
            format_precision_recall(pairs, {"refused", "partial"}),
            format_precision_recall(pairs, {"refused"}),
        )
        print(f"| {name} | {accuracy:.1%} | {either} | {full} | {micros:.0f} |")
    print("\nstance, as label -> answer:")
    for (truth, predicted), count in sorted(Counter(pairs).items()):
        print(f"  {truth} -> {predicted}: {count}")


if __name__ == "__main__":
    main(sys.argv[1])
