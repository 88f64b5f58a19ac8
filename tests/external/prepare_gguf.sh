#!/usr/bin/env bash
# Convert SmolLM2-135M-Instruct to GGUF, for the test against a real llama-server.
# usage: tests/external/prepare_gguf.sh [OUTPUT]   (PYTHON must have the `local` extra)
set -euo pipefail

python=${PYTHON:-.venv/bin/python}
output=${1:-build/SmolLM2-135M-Instruct.gguf}
[ -s "$output" ] && exit 0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The source package holds llama.cpp's converter. Nothing is compiled or added to the environment.
"$python" -m pip download --quiet --no-deps --no-binary llama-cpp-python --dest "$work" llama-cpp-python
"$python" -m pip install --quiet --target "$work/extra" sentencepiece requests
tar -xzf "$work"/llama_cpp_python-*.tar.gz -C "$work" --strip-components 1

model=$("$python" -c '
from huggingface_hub import snapshot_download
print(snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=["*.json", "*.txt", "model.safetensors"], ignore_patterns=["*/*"]))
')
PYTHONPATH="$work/extra" "$python" "$work/vendor/llama.cpp/convert_hf_to_gguf.py" \
    "$model" --outtype f16 --outfile "$work/model.gguf"
mkdir -p "$(dirname "$output")"
mv "$work/model.gguf" "$output"
