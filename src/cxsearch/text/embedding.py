"""Sentence embeddings from an ONNX model, which avoids a dependency on torch."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import cached_property
from itertools import batched
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cxsearch.core.errors import UsageError

type Vectors = NDArray[np.float32]

DEFAULT_EMBEDDER = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256  # MiniLM's maximum sequence length
BATCH_SIZE = 16  # small batches of similar length minimise padding
MAX_CACHED_VECTORS = 8_000


class Embedder:
    """Maps texts to unit vectors.

    `name` is a Hugging Face repository or a directory that contains `onnx/model.onnx`.
    """

    def __init__(self, name: str = DEFAULT_EMBEDDER) -> None:
        self.name = name
        self._cache: OrderedDict[str, Vectors] = OrderedDict()
        self._lock = Lock()

    def embed_texts(self, texts: Sequence[str]) -> Vectors:
        """Return one row per text. `texts` must not be empty. Thread-safe."""
        with self._lock:
            runtime = self._runtime
            vectors = {text: self._cache[text] for text in texts if text in self._cache}
        uncached = sorted(dict.fromkeys(text for text in texts if text not in vectors), key=len)
        for batch in batched(uncached, BATCH_SIZE, strict=False):
            vectors.update(zip(batch, _embed_batch(*runtime, batch), strict=True))
        with self._lock:
            self._cache.update((text, vectors[text]) for text in uncached)
            while len(self._cache) > MAX_CACHED_VECTORS:
                self._cache.popitem(last=False)
        return np.stack([vectors[text] for text in texts])

    @cached_property
    def _runtime(self) -> tuple[Any, Any]:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        tokenizer = Tokenizer.from_file(_resolve_model_file(self.name, "tokenizer.json"))
        tokenizer.enable_truncation(MAX_TOKENS)
        tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        # Idle threads that spin would take CPU time from a local target model.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        path = _resolve_model_file(self.name, "onnx/model.onnx")
        return tokenizer, onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


def _embed_batch(tokenizer: Any, session: Any, texts: Sequence[str]) -> Vectors:
    rows = [tokenizer.encode(text).ids for text in texts]
    ids = np.zeros((len(rows), max(map(len, rows))), np.int64)
    mask = np.zeros_like(ids)
    for i, row in enumerate(rows):
        ids[i, : len(row)], mask[i, : len(row)] = row, 1
    inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
    hidden = session.run(None, {item.name: inputs[item.name] for item in session.get_inputs()})[0]
    pooled = np.einsum("bth,bt->bh", hidden, mask.astype(np.float32))
    return np.asarray(pooled / np.linalg.norm(pooled, axis=1, keepdims=True), np.float32)


def _resolve_model_file(name: str, file: str) -> str:
    """Return the local path of `file`, downloading it only if it is not cached."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if Path(name, file).is_file():
        return str(Path(name, file))
    try:
        cached = try_to_load_from_cache(name, file)
        return cached if isinstance(cached, str) else str(hf_hub_download(name, file))
    except Exception as error:
        raise UsageError(
            f"The embedding model {name} could not be downloaded ({type(error).__name__}). "
            "Connect to huggingface.co once, or set `embedder` to a directory that contains it."
        ) from error
