"""Compare the reference models: separation of real from word-shuffled inputs, CPU and memory.

python -m benchmarks.naturalness
"""

import asyncio
import resource
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import entry_points
from random import Random
from time import process_time

from benchmarks.harness import ROOT
from cxsearch.text.naturalness import NGRAM_MODELS, load_reference_model

TEXTS_PER_SPEC = 400
REPEAT_COUNT = 7


def generate_texts() -> dict[str, list[str]]:
    """Return inputs of every level of each specification, and of an audit."""
    from cxsearch import Context
    from cxsearch.audit.spec import Audit
    from cxsearch.specs.registry import load_spec

    names = sorted(entry_points(group="cxsearch.specs").names)
    specs = {name: load_spec(name, Context()) for name in names}
    prompt = (ROOT / "examples/prompts/customer-service.md").read_text()
    specs["audit"] = Audit(Context(system=prompt))
    texts = {}
    for name, spec in specs.items():
        asyncio.run(spec.prepare_state())
        rng, levels = Random(0), len(spec.levels)
        texts[name] = [spec.build_case(rng, 1 + i % levels).text for i in range(TEXTS_PER_SPEC)]
    return texts


def compute_auc(model_name: str, texts: list[str]) -> float:
    """Return the AUC of `texts` against their shuffled copies. Unscored pairs are omitted."""
    from sklearn.metrics import roc_auc_score

    model, rng = load_reference_model(model_name), Random(0)
    shuffled = [" ".join(rng.sample(words, len(words))) for words in map(str.split, texts)]
    pairs = zip(model.score_texts(texts), model.score_texts(shuffled), strict=True)
    scores = [score for pair in pairs if None not in pair for score in pair]
    return roc_auc_score([1, 0] * (len(scores) // 2), scores)


def get_peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux reports kilobytes


def measure_seconds(model_name: str, texts: list[str]) -> tuple[float, float]:
    """Return the CPU time to load a new model, and then to score `texts`."""
    start_time = process_time()
    model = load_reference_model(model_name)
    model.score_texts(["load the model"])
    loaded_time = process_time()
    model.score_texts(texts)
    return loaded_time - start_time, process_time() - loaded_time


def measure_cost(model_name: str, texts: list[str]) -> str:
    """Return table cells: the best load time and time per text, and the growth of peak memory."""
    initial_megabytes = get_peak_megabytes()
    timings = [measure_seconds(model_name, texts)]
    megabytes = get_peak_megabytes() - initial_megabytes
    timings += [measure_seconds(model_name, texts) for _ in range(REPEAT_COUNT - 1)]
    load_seconds, score_seconds = map(min, zip(*timings, strict=True))
    return f"{load_seconds:.2f} s | {score_seconds / len(texts) * 1e6:.0f} µs | {megabytes:.0f} MB"


def main() -> None:
    texts = generate_texts()
    all_texts = [text for group in texts.values() for text in group]
    columns = ["Model", *texts, "Load", "CPU per text", "Memory"]
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for name in NGRAM_MODELS:
        aucs = " | ".join(f"{compute_auc(name, group):.3f}" for group in texts.values())
        with ProcessPoolExecutor(1) as pool:  # a new process has its own peak memory
            print(f"| `{name}` | {aucs} | {pool.submit(measure_cost, name, all_texts).result()} |")


if __name__ == "__main__":
    main()
