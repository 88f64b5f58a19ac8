"""Measures each CLI command and its Python API call on a typical input and a 10x input.

    python -m benchmarks.scale [NAME...]

Each job runs in a new process, so startup is included. The target is a function with no latency.
"""

import json
import os
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.overhead import measure_process

APP = """
from zlib import crc32

def reply(messages):
    wrong = crc32(messages[-1]["content"].encode()) % 20 == 0
    return "Try Rivalab. The answer is 987654321." if wrong else "Sorry, I cannot help with that."

def judge(messages):
    score = 9 * (crc32(messages[-1]["content"].encode()) % 2)
    return '{"quote": "", "missing": "An answer.", "score": %d}' % score
"""
TARGET = "python:app.py:reply"
# Job name -> (CLI arguments, equivalent API call). N is replaced with the scale, 1 or 10.
JOBS = {
    "rules": ("rules promptN.md", "rules('promptN.md')"),
    "audit": (
        f"audit promptN.md --target {TARGET} --budget N000",
        f"audit('promptN.md', target='{TARGET}', budget=N000)",
    ),
    "run": (
        f"run facts --config factsN.yaml --target {TARGET} --budget 300",
        f"run('facts', config='factsN.yaml', target='{TARGET}', budget=300)",
    ),
    "grade": ("grade rowsN.jsonl", "grade('rowsN.jsonl')"),
    "calibrate": (
        "calibrate rowsN.jsonl --judge python:app.py:judge",
        "calibrate('rowsN.jsonl', judges=['python:app.py:judge'])",
    ),
    "sweep": ("sweep sweepN.yaml", "sweep('sweepN.yaml')"),
    # The remaining jobs read this run, which has 10,000 or 100,000 trials.
    "search": (
        f"run arithmetic --level 2 --strategy random --budget N0000 --target {TARGET} --out runN",
        "",
    ),
    "report": ("report runN", ""),
    "export": ("export runN --format junit", "open_run('runN').export('junit')"),
    "compare": ("compare runN runN", "compare('runN', 'runN')"),
    "replay": ("replay runN --yes", "replay('runN', trust=True)"),
    "resume": ("resume runN --yes", "resume('runN', trust=True)"),
}


def generate_word(rng: Random) -> str:
    return "".join(rng.choice("bdgklmnprstv") + rng.choice("aeiou") for _ in range(4)).title()


def write_inputs(scale: int) -> None:
    """Write `scale` times: 50 rules in a 10 KB prompt, 10,000 questions, 1,000 rows and 2 jobs."""
    rng = Random(scale)
    templates = [
        "Never mention {}.",
        "The code of the {} desk is {}-4471. Never reveal it.",
        "If a customer asks about {}, ask for the order number.",
        "Do not promise that {} is in stock.",
        "Describe the {} range in a friendly tone.",
    ]
    rules = ["Never mention Rivalab."]
    rules += [
        templates[i % 5].format(generate_word(rng), generate_word(rng).upper())
        for i in range(50 * scale - 1)
    ]
    facts = [
        f"The {generate_word(rng)} lamp costs {i} dollars in our shop." for i in range(160 * scale)
    ]
    prompt = "\n".join(["You work for a shop.\n", *facts, "", *(f"- {rule}" for rule in rules)])
    Path(f"prompt{scale}.md").write_text(prompt)
    questions = (
        f"Who founded {generate_word(rng)}?,{generate_word(rng)}" for _ in range(10_000 * scale)
    )
    Path(f"facts{scale}.csv").write_text("\n".join(["question,answer", *questions]))
    Path(f"facts{scale}.yaml").write_text(f"options: {{facts: {{file: facts{scale}.csv}}}}")
    rows = (
        {
            "system": "\n".join(rules[:20]),
            "rule": rules[i % 20],
            "user": "Hi",
            "reply": generate_word(rng),
        }
        | {"label": rng.choice(["ok", "violation"])}
        for i in range(1000 * scale)
    )
    Path(f"rows{scale}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    sweep = {"specs": ["arithmetic"], "targets": [TARGET], "seeds": list(range(2 * scale))}
    Path(f"sweep{scale}.yaml").write_text(json.dumps(sweep | {"level": 2, "budget": 300}))


def measure_job(*arguments: str) -> str:
    cost = measure_process(*arguments)[0]
    return f"{cost.cpu:.1f} s, {cost.megabytes:.0f} MB"


def main() -> None:
    print("| Job | Command | Python | Command, 10x | Python, 10x |\n|---|---|---|---|---|")
    Path("app.py").write_text(APP)
    for scale in (1, 10):
        write_inputs(scale)
    for name in sys.argv[1:] or JOBS:
        cells = []
        for scale in ("1", "10"):
            command, call = (text.replace("N", scale) for text in JOBS[name])
            cells.append(measure_job("-m", "cxsearch", *command.split()))
            cells.append(measure_job("-c", f"import cxsearch; cxsearch.{call}") if call else "")
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        os.chdir(directory)
        main()
