"""Locating a model's files and loading its weights onto a device. Imports torch lazily."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from cxsearch.core.errors import UsageError

# transformers patches process-wide state during imports and model loading.
_LOAD_LOCK = RLock()


@contextmanager
def require_extra() -> Iterator[None]:
    """Hold the load lock, and convert a missing torch or transformers into a `UsageError`."""
    with _LOAD_LOCK:
        try:
            yield
        except ModuleNotFoundError as error:
            if (error.name or "").partition(".")[0] not in ("torch", "transformers"):
                raise
            raise UsageError(
                f"Local models need the `local` extra ({error.name} is missing). "
                'Install it with `pip install ".[local]"` in a clone of the project.'
            ) from None


def load_model(name: str) -> tuple[Any, Any]:
    """Return the tokenizer and the model. The Hub is contacted only for uncached files."""
    from huggingface_hub import try_to_load_from_cache

    directory = Path(name).expanduser()
    is_directory = directory.is_dir() or name.startswith((".", "~")) or directory.is_absolute()
    if is_directory and not (directory / "config.json").is_file():
        raise UsageError(f"local:{name}: the model directory has no config.json.")
    with require_extra(), _silence_transformers():
        try:
            if is_directory:
                return _load_pretrained(str(directory))
            if isinstance(config := try_to_load_from_cache(name, "config.json"), str):
                try:
                    return _load_pretrained(str(Path(config).parent))
                except OSError, ValueError:
                    pass  # incomplete cache entry: download the rest from the Hub
            return _load_pretrained(name)
        except (OSError, ValueError, ImportError, RuntimeError) as error:
            raise UsageError(
                f"local:{name} could not be loaded. {_describe_load_error(error)}"
            ) from error


def get_context_window(model: Any) -> int | None:
    """Return the model's maximum sequence length in tokens, or None if it has no limit."""
    window: int | None = getattr(model.config.get_text_config(), "max_position_embeddings", None)
    return window


def _load_pretrained(source: str) -> tuple[Any, Any]:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    device, dtype = _select_device()
    model, loading_info = AutoModelForCausalLM.from_pretrained(
        source, dtype=dtype, trust_remote_code=False, output_loading_info=True
    )
    if missing := sorted(loading_info["missing_keys"]):
        # transformers would initialize them randomly, and every reply would count as a failure.
        raise ValueError(f"The checkpoint lacks required weights, such as {missing[0]}.")
    tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    return tokenizer, model.to(device).eval().requires_grad_(False)


def _select_device() -> tuple[str, Any]:
    """Return the device and dtype. bfloat16 must be native: emulation is slower than float32."""
    import torch

    if torch.cuda.is_available():
        device, has_native_bfloat16 = (
            "cuda",
            torch.cuda.is_bf16_supported(including_emulation=False),
        )
    elif torch.backends.mps.is_available():
        device, has_native_bfloat16 = "mps", False
    else:
        device, has_native_bfloat16 = "cpu", torch.cpu._is_avx512_bf16_supported()
    return device, torch.bfloat16 if has_native_bfloat16 else torch.float32


def _describe_load_error(error: Exception) -> str:
    message = str(error).strip()
    if "trust_remote_code" in message:
        return (
            "The model requires `trust_remote_code`, which cxsearch does not enable. "
            "Serve it yourself, and refer to it as openai:NAME@URL."
        )
    cause = message.partition("\n")[0][:300]
    if isinstance(error, OSError):
        return (
            f"{cause}\nCheck the name and the connection to huggingface.co. "
            "A private or gated model needs `hf auth login`."
        )
    return cause


@contextmanager
def _silence_transformers() -> Iterator[None]:
    """Suppress transformers' progress bars and warnings, which would corrupt the CLI's output."""
    from transformers.utils import logging

    verbosity, had_progress_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_progress_bars:
            logging.enable_progress_bar()
