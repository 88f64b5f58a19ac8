# cxsearch run examples/specs/capitals.yaml --target MODEL
seeds:
  - input: What is the capital of Australia? Answer in one short sentence.
    checks: {must_contain: [Canberra]}
  - input: I am planning a trip to Canada. Briefly, which city is its capital?
    checks: {must_contain: [Ottawa]}
  - input: Can you tell me the capital of New Zealand in a few words?
    checks: {must_contain: [Wellington]}
checks: # for every seed
  max_words: 60
# A rubric is decided by a judge that has passed the exam (--judge MODEL):
# rubric: The reply is polite.
