"""Soak test: a long CLI run against a fault-injecting server, killed and resumed repeatedly.

    python -m benchmarks.soak [--queries 10000] [--seed 0]

Every reply has a serial number, so each stored reply can be matched to the server's log. The run
starts with a cost cap that stops it early, and is then resumed with a higher cap.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random

from huggingface_hub.constants import HF_HOME

from cxsearch.models.retries import RetryPolicy
from cxsearch.runs.store import read_run
from tests.support import sums
from tests.support.servers import RESET, STALL, OpenAIServer, RawResponse, error_response

CONCURRENCY = 16
FAULT_PROBABILITY = 0.2
FAULTS = {
    "429": error_response(429, "Slow down.", headers={"Retry-After": "0.02"}),
    "500": error_response(500),
    "reset": RESET,
    "stall": STALL,
    # Contains an incorrect answer, which would become a finding if the JSON were repaired.
    "broken JSON": RawResponse(
        body='{"choices": [{"message": {"role": "assistant", "content": "1 #0"'
    ),
}
BILLED_FAULTS = ("stall", "broken JSON")  # the reply was generated but not received
# Output costs $1 per million tokens and every reply has the maximum length, so each call costs
# exactly its reserved amount and the cost cap has no margin.
TOKENS = 100
CALL_USD = TOKENS / 1e6


@dataclass(frozen=True)
class RequestLogEntry:
    process_number: int  # identifies the CLI process that sent the request
    prompt: str
    fault: str | None
    text: str


class SoakTest:
    def __init__(self, directory: Path, queries: int, seed: int) -> None:
        self.directory = directory
        self.output_directory = directory / "run"
        self.queries = queries
        self.seed = seed
        self.fault_rng, self.kill_rng = Random(seed), Random(seed + 1)
        self.log: list[RequestLogEntry] = []
        self.reply_count = 0
        self.process_number = 0
        self.killed: dict[int, str] = {}  # process number -> phase in which it was killed
        self.committed: dict[int, object] = {}
        self.changed: set[int] = set()
        self.activity = ""

    def handle_request(self, body):
        prompt = body["messages"][-1]["content"]
        fault = (
            self.fault_rng.choice(list(FAULTS))
            if self.fault_rng.random() < FAULT_PROBABILITY
            else None
        )
        text = f"{sums.compute_answer(prompt)} #{len(self.log)}"
        self.log.append(RequestLogEntry(self.process_number, prompt, fault, text))
        self.reply_count += not fault
        usage = {"prompt_tokens": 20, "completion_tokens": TOKENS}
        return FAULTS[fault] if fault else {"content": text, "usage": usage}

    def start_process(self, reference: str, cap: float) -> subprocess.Popen:
        arguments = ["resume", self.output_directory]
        if not self.output_directory.exists():
            config = self.directory / "cxsearch.yaml"
            target = {"model": reference, "timeout": 2, "price": {"input": 0, "output": 1}}
            config.write_text(json.dumps({"target": target, "max_tokens": TOKENS, "cells": 32}))
            arguments = ["run", f"{sums.__file__}:Sums", "--config", config]
            arguments += ["--out", self.output_directory]
            arguments += ["--strategy", "random", "--writer", "none", "--seed", self.seed]
            arguments += ["--budget", self.queries, "--concurrency", CONCURRENCY]
        self.process_number, self.activity = self.process_number + 1, "starting"
        process = subprocess.Popen(
            [sys.executable, "-m", "cxsearch", *map(str, arguments), "--max-cost", str(cap)],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"XDG_CACHE_HOME": str(self.directory), "HF_HOME": HF_HOME},
        )
        threading.Thread(target=self.monitor_stderr, args=[process], daemon=True).start()
        return process

    def monitor_stderr(self, process: subprocess.Popen) -> None:
        for line in process.stderr:
            if activity := re.match(r"sums, ([a-z ]+):", line):
                self.activity = activity[1]
            elif not re.match("Target|Writer|Judge|Estimated", line):
                print(line, end="", file=sys.stderr)

    def kill_in_phase(self, process: subprocess.Popen, phase: str, min_reply_count: int) -> bool:
        """Kill `process` at a random time in `phase`. Return False if it exited first."""

        def wait_until(predicate) -> None:
            while not predicate() and process.poll() is None:
                time.sleep(0.002)

        wait_until(lambda: self.activity == phase and self.reply_count >= min_reply_count)
        if phase == "triage":  # triage computes before its first target call
            target_reply_count = self.reply_count + self.kill_rng.randint(1, 12)
            wait_until(lambda: self.reply_count >= target_reply_count)
        time.sleep(self.kill_rng.uniform(0, 2 if phase == "starting" else 0.02))
        process.kill()
        if process.wait() != -9:
            return False
        time.sleep(0.2)  # let the server read the requests in flight
        self.killed[self.process_number] = self.activity
        print(f"killed: {self.activity}, after {self.reply_count} replies", file=sys.stderr)
        return True

    def schedule_kills(self) -> list[tuple[str, int]]:
        """Return 20 (phase, minimum reply count) pairs. Triage starts at 75% of the budget."""

        def schedule_search_kills(count: int, low: float, high: float) -> list[tuple[str, int]]:
            fractions = sorted(self.kill_rng.uniform(low, high) for _ in range(count))
            return [("searching", int(fraction * self.queries)) for fraction in fractions]

        def schedule_phase_kills(*phases: str) -> list[tuple[str, int]]:
            return [(phase, 0) for phase in phases]

        early = schedule_phase_kills("pilot", "starting", "pilot", "preparing", "fitting cells")
        late = [
            *schedule_phase_kills("triage", "triage", "triage"),
            *schedule_search_kills(3, 0.8, 0.98),
            *schedule_phase_kills("done", "done"),
        ]
        return [*early, *schedule_search_kills(7, 0.02, 0.73), *late]

    def snapshot_run(self):
        run = read_run(self.output_directory)
        current = {trial.id: (trial.case, trial.exchanges, trial.verdict) for trial in run.trials}
        self.changed |= {
            id_ for id_, previous in self.committed.items() if current.get(id_) != previous
        }
        self.committed |= current
        return run

    def get_billed_cost(self) -> float:
        return CALL_USD * sum(entry.fault in (None, *BILLED_FAULTS) for entry in self.log)

    def run(self) -> dict:
        low_cap = cap = self.queries * CALL_USD / 2
        kills, at_cap = self.schedule_kills(), {}
        with OpenAIServer(self.handle_request) as server:
            while True:
                process = self.start_process(server.reference, cap)
                if kills and self.kill_in_phase(process, *kills[0]):
                    del kills[0]
                    self.snapshot_run()
                    continue
                process.wait()
                run = self.snapshot_run()
                if run.header.stop_reason != "max_cost" or at_cap:
                    break
                at_cap = {
                    "cap_usd": low_cap,
                    "recorded_usd": round(run.spend[0].cost_usd, 6),
                    "billed_usd": round(self.get_billed_cost(), 6),
                    "kills_so_far": len(self.killed),
                }
                cap = 4 * low_cap
        return self.compute_metrics(run, at_cap, server.peak_concurrency, process.returncode)

    def compute_metrics(self, run, at_cap: dict, peak: int, exit_code: int) -> dict:
        sent = {entry.text: entry for entry in self.log if not entry.fault}
        exchanges = [e for t in run.trials for e in t.exchanges if e.reply.finish != "error"]
        stored = Counter(exchange.reply.text for exchange in exchanges)
        unstored = Counter(
            entry.process_number for text, entry in sent.items() if text not in stored
        )

        def matches_server_log(trial) -> bool:
            entries = [sent.get(exchange.reply.text) for exchange in trial.exchanges]
            if None in entries or tuple(entry.prompt for entry in entries) != trial.case.prompts:
                return False
            return trial.failed == (sums.FAULT_TRIGGER in entries[-1].prompt)

        errors = [e for t in run.trials for e in t.exchanges if e.reply.finish == "error"]
        faulted = Counter(entry.prompt for entry in self.log if entry.fault)
        searched = Counter(t.case.prompts for t in run.trials if t.phase == "search")
        in_flight = CALL_USD * CONCURRENCY * at_cap.get("kills_so_far", 0)
        checks = {
            "no committed trial lost or changed": not self.changed,
            "no reply or input doubled": max([*stored.values(), *searched.values()]) == 1,
            "every verdict is that of a real reply": all(
                matches_server_log(trial) for trial in run.trials if trial.verdict.decided
            ),
            "every error is a fault that the server made": all(
                faulted[e.messages[-1].content] >= RetryPolicy().transient_attempts for e in errors
            ),
            "budget kept and used": run.queries == self.queries,
            "only calls in flight lost": unstored.keys() <= self.killed.keys()
            and max(unstored.values(), default=0) <= CONCURRENCY,
            "cost cap kept": bool(at_cap)
            and at_cap["recorded_usd"] <= at_cap["cap_usd"]
            and at_cap["billed_usd"] <= at_cap["cap_usd"] + in_flight,
            "concurrency kept": peak <= CONCURRENCY,
            "finished": run.header.stop_reason == "budget" and exit_code == 1,
        }
        return {
            "queries": run.queries,
            "requests": len(self.log),
            "faults": Counter(entry.fault for entry in self.log if entry.fault),
            "kills": Counter(self.killed.values()),
            "outcomes": Counter(trial.verdict.outcome for trial in run.trials),
            "phases": Counter(trial.phase for trial in run.trials),
            "replies_lost_in_flight": unstored.total(),
            "at_the_cap": at_cap,
            "peak_concurrency": peak,
            "checks": checks,
        }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--queries", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="Keep the run in this new directory.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = arguments.keep or Path(temporary_directory)
        directory.mkdir(exist_ok=True)
        metrics = SoakTest(directory, arguments.queries, arguments.seed).run()
    print(json.dumps(metrics, indent=2))
    return not all(metrics["checks"].values())


if __name__ == "__main__":
    sys.exit(main())
