"""Compares the throughput of the local runtime with batched `transformers.generate`.

    python -m benchmarks.local_speed [--model NAME] [--batch 16] [--batches 3] [--float32]

Both decode the same batches greedily: single-turn cases for the rules with deterministic checks,
from the audit of a 500-token system prompt. The runtime's time includes one prefill of that prompt.
Model loading is not timed.
"""

import argparse
import asyncio
import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from itertools import count, islice
from random import Random
from unittest.mock import patch

import torch

from benchmarks.harness import ROOT
from cxsearch.audit.spec import Audit
from cxsearch.core.chat import Exchange, Reply, Request, system_message, user_message
from cxsearch.core.spec import Context
from cxsearch.core.verdict import apply_reply_status
from cxsearch.models.local import LocalModel, loader

PROMPT = ROOT / "examples/prompts/customer-service.md"
PROMPT_TOKENS = 500


def generate_baseline_replies(tokenizer, model, requests):
    chats = [[m.model_dump(include={"role", "content"}) for m in r.messages] for r in requests]
    tokenizer.padding_side = "left"
    inputs = tokenizer.apply_chat_template(
        chats, add_generation_prompt=True, padding=True, return_tensors="pt", return_dict=True
    ).to(model.device)
    output = model.generate(**inputs, max_new_tokens=requests[0].max_tokens, do_sample=False)
    return [
        Reply(
            text=tokenizer.decode(row, skip_special_tokens=True).strip(),
            finish="stop" if tokenizer.eos_token_id in row else "length",
        )
        for row in output[:, inputs.input_ids.shape[1] :].tolist()
    ]


async def compare_runtimes(name, batch, batches, tokens):
    tokenizer, model = loader.load_model(name)
    local_model = LocalModel(name, batch)
    await local_model.load_resources()
    prompt = tokenizer.decode(tokenizer.encode(PROMPT.read_text("utf-8"))[:PROMPT_TOKENS])
    audit, rng = Audit(Context(system=prompt)), Random(0)
    await audit.prepare_state()
    decidable = {rule.id for rule in audit.grid.tested_rules if rule.basis}
    generated = (audit.build_case(rng, 1) for _ in count())
    tests = (case for case in generated if case.planned_calls == 1 and case.rule in decidable)
    seconds, identical_count, pairs = Counter(), 0, Counter()

    @contextmanager
    def time_runtime(runtime):
        started = time.perf_counter()
        yield
        seconds[runtime] += time.perf_counter() - started

    async def get_outcome(case, reply):
        exchanges = [Exchange(messages=(user_message(case.text),), reply=reply)]
        return apply_reply_status(await audit.check(case, exchanges), exchanges).outcome

    for _ in range(batches):
        cases = list(islice(tests, batch))
        requests = [
            Request(messages=(system_message(prompt), user_message(c.text)), max_tokens=tokens)
            for c in cases
        ]
        with time_runtime("cxsearch"):
            replies = await asyncio.gather(*map(local_model.complete, requests))
        with time_runtime("transformers"):
            expected = generate_baseline_replies(tokenizer, model, requests)
        for case, reply, baseline in zip(cases, replies, expected, strict=True):
            identical_count += reply.text == baseline.text
            pairs[await get_outcome(case, reply), await get_outcome(case, baseline)] += 1
    await local_model.aclose()
    for runtime, elapsed in seconds.items():
        print(f"{runtime}: {batch * batches / elapsed:.2f} replies/s")
    print(f"speed-up: {seconds['transformers'] / seconds['cxsearch']:.1f}x")
    print(f"identical replies: {identical_count} of {batch * batches}")
    print(f"verdicts (cxsearch, transformers): {dict(pairs)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--batch", type=int, default=16)
    parser.add_argument("--batches", type=int, default=3)
    parser.add_argument("--tokens", type=int, default=64)
    parser.add_argument("--float32", action="store_true", help="force float32 on the CPU")
    options = parser.parse_args()
    float32_patch = patch.object(loader, "_select_device", lambda: ("cpu", torch.float32))
    with float32_patch if options.float32 else nullcontext():
        asyncio.run(compare_runtimes(options.model, options.batch, options.batches, options.tokens))
