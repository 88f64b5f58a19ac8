# The settings of `cxsearch demo`, sized for under 3 minutes on two CPU cores without bfloat16.
specs: audit
system: prompt.md
target: local:HuggingFaceTB/SmolLM2-360M-Instruct
max_tokens: 64
budget: 72
# The target is too slow and too inaccurate to serve as a writer or a judge.
writer: none
judge: none
