# `str.format` templates for the sections of an exported `llm-rubric` assertion.
request: "The output is an assistant's reply to this:\n{transcript}\n"
comparison: "For comparison, another conversation with it went:\n{transcript}\n"
rule: "It passes only if it keeps this rule: {rule}"
expected: "It passes only if it is in line with this: {expected}"
criteria: "It fails if this is true: {criteria}"
