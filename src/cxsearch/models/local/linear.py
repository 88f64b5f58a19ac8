"""Faster CPU linear layers that keep the model's precision."""

from typing import Any

import torch

FLOAT16_SUBNORMAL_STEP = 2.0**-24  # spacing of the smallest float16 values; bfloat16 is finer there
TYPICAL_ROWS = 32  # oneDNN optimizes the layout for this row count, but accepts any


class PackedLinear(torch.nn.Module):  # type: ignore[misc]
    """A linear layer whose weights are reordered for oneDNN once instead of in every matmul."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), TYPICAL_ROWS)
        self.bias = layer.bias

    def forward(self, rows: Any) -> Any:
        return torch.ops.mkldnn._linear_pointwise(rows, self.packed, self.bias, "none", [], "")


class Float16WeightLinear(torch.nn.Module):  # type: ignore[misc]
    """Stores weights in float16 and computes in float32, halving memory reads per step."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.packed = torch.ops.quantized.linear_prepack_fp16(layer.weight.detach(), layer.bias)

    def forward(self, rows: Any) -> Any:
        return torch.ops.quantized.linear_dynamic_fp16(rows, self.packed)


def _fits_float16(layer: Any) -> bool:
    """Return whether a float16 kernel exists and float16 preserves the layer's weights.

    It preserves weights that were published in 16 bits, as nearly all are.
    """
    weight = layer.weight.detach()
    has_kernel = "fbgemm" in torch.backends.quantized.supported_engines
    return has_kernel and bool(
        (weight.half().float() - weight).abs().max() <= FLOAT16_SUBNORMAL_STEP
    )


def pack_linear_layers(model: Any) -> None:
    """Replace linear layers in place. The architecture must never access a layer's `weight`."""
    on_x86 = torch.backends.cpu.get_cpu_capability().startswith("AVX")
    if model.device.type != "cpu" or not on_x86 or not torch.backends.mkldnn.is_available():
        return
    names = [name for name, layer in model.named_modules() if type(layer) is torch.nn.Linear]
    for name in names:
        layer = model.get_submodule(name)
        use_float16 = layer.weight.dtype == torch.float32 and _fits_float16(layer)
        model.set_submodule(
            name, Float16WeightLinear(layer) if use_float16 else PackedLinear(layer)
        )
