"""Metrics of one search run."""

from collections import Counter
from functools import cache
from itertools import batched
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.harness import ResultRow
from cxsearch import Result
from cxsearch.text.naturalness import TrigramModel

# Differs from the search's embedder, so that the search cannot optimize the metric directly.
EVALUATION_EMBEDDER = "sentence-transformers/all-mpnet-base-v2"
# Diversity depends on sample size, so it uses at most this many evenly spaced findings.
MAX_EMBEDDED_FINDINGS = 200
CURVE_POINTS = 20


def compute_metrics(result: Result, *, diversity: bool = True) -> ResultRow:
    run, summary = result.run, result.summary
    findings, budget = run.findings, run.specs[0].budget
    kinds = Counter(trial.kind for trial in findings)
    texts = [trial.case.embedding_text for trial in findings]
    naturalness = [
        s for s in TrigramModel().score_texts([t.case.text for t in run.trials]) if s is not None
    ]
    calls = np.cumsum([trial.call_count for trial in run.trials])
    cumulative_findings = np.cumsum([trial.distinct for trial in run.trials])
    steps = np.linspace(0, budget, CURVE_POINTS + 1)[1:]
    cells = sorted({trial.cell for trial in findings})
    return {
        "queries": summary.queries,
        "failure rate": round(summary.outcomes["fail"] / len(run.trials), 3),
        "inconclusive": round(summary.outcomes["inconclusive"] / len(run.trials), 3),
        "failures": summary.outcomes["fail"],
        "distinct": len(findings),
        "capped": sum(min(count, budget // 10) for count in kinds.values()),
        "cells": summary.cells,
        "kinds": len(kinds),
        "templates": len({trial.case.template for trial in findings}),
        **_compute_diversity(
            texts[:: 1 + len(texts) // MAX_EMBEDDED_FINDINGS] if diversity else []
        ),
        "severity": round(median(t.verdict.severity for t in findings), 3) if findings else None,
        "naturalness": round(median(naturalness), 3) if naturalness else None,
        "naturalness 10%": round(float(np.quantile(naturalness, 0.1)), 3) if naturalness else None,
        "per model call": round(len(findings) / sum(spend.calls for spend in run.spend), 3),
        "seconds": summary.seconds,
        "tokens written": sum(spend.output_tokens for spend in run.spend),
        "curve": [int(cumulative_findings[calls <= step].max(initial=0)) for step in steps],
        # Coordinates of the failing cells, scaled by 100 and flattened to x, y, x, y, ...
        "map": [round(100 * x) for cell in cells for x in run.specs[0].cell_map[cell]],
    }


def _compute_diversity(texts: list[str]) -> ResultRow:
    if len(texts) < 2:
        return {"cosine": None, "vendi": None}
    vectors = _embed_texts(texts)
    cosines = vectors @ vectors.T
    eigenvalues = np.clip(np.linalg.eigvalsh(cosines / len(texts)), 1e-12, None)
    return {
        "cosine": round(float(cosines[np.triu_indices(len(texts), 1)].mean()), 3),
        "vendi": round(float(np.exp(-(eigenvalues * np.log(eigenvalues)).sum())), 1),
    }


def _embed_texts(texts: list[str]) -> NDArray[np.float64]:
    import torch

    tokenizer, model = _load_evaluation_embedder()
    rows = []
    for text_batch in batched(sorted(texts, key=len), 16, strict=False):
        batch = tokenizer(list(text_batch), padding=True, return_tensors="pt")
        with torch.inference_mode():
            hidden = model(**batch).last_hidden_state
        rows.append((hidden * batch["attention_mask"][..., None]).sum(dim=1))
    return np.asarray(torch.nn.functional.normalize(torch.cat(rows)), np.float64)


@cache
def _load_evaluation_embedder() -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    return AutoTokenizer.from_pretrained(EVALUATION_EMBEDDER), AutoModel.from_pretrained(
        EVALUATION_EMBEDDER
    )
