# cxsearch sweep examples/sweep.yaml --dry-run
#
# 2 specifications × 2 targets × 2 seeds make 8 searches of 200 calls. Any setting of
# cxsearch.yaml may stand here too. Paths are relative to this file.
specs: [arithmetic, specs/capitals.yaml]
targets:
  - local:HuggingFaceTB/SmolLM2-135M-Instruct
  - model: local:HuggingFaceTB/SmolLM2-360M-Instruct
    max_tokens: 128
seeds: [0, 1]
budget: 200
writer: none

# islands: 4          # split each search into 4 jobs of 50 calls
# total_budget: 1000  # the most target calls of the whole sweep
# max_cost: 5         # US dollars, over the whole sweep
# workers: 8          # jobs at once
