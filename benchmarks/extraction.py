"""Measures the recall of rule extraction, and lists extracted rules that were not expected.

    python benchmarks/extraction.py PROMPT EXPECTED.yaml [--writer HUB_NAME]

EXPECTED.yaml lists the expected rules, each as the phrases that one extracted rule must contain.
"""

import argparse
import asyncio
import re

from cxsearch.audit.grammar.extraction import extract_rules
from cxsearch.core.files import read_text, read_yaml
from cxsearch.models.local import LocalModel


def contains_phrases(rule, phrases):
    return not rule.untestable and all(p.lower() in rule.text.lower() for p in phrases)


def extract_words(text):
    return set(re.findall(r"\w+", text.lower()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prompt")
    parser.add_argument("expected")
    parser.add_argument("--writer", help="a local model")
    options = parser.parse_args()
    prompt, expected = read_text(options.prompt), read_yaml(options.expected)
    rules = asyncio.run(extract_rules(prompt, options.writer and LocalModel(options.writer)))
    missed = [
        phrases for phrases in expected if not any(contains_phrases(r, phrases) for r in rules)
    ]
    testable = [rule for rule in rules if not rule.untestable]
    unlisted = [
        r for r in testable if not any(contains_phrases(r, phrases) for phrases in expected)
    ]
    invented = [
        r for r in rules if r.span not in prompt or extract_words(r.text) - extract_words(prompt)
    ]
    print(f"found {len(expected) - len(missed)} of {len(expected)}, in {len(testable)} rules")
    print(f"not on the list: {len(unlisted)}; with words that the prompt lacks: {len(invented)}")
    for phrases in missed:
        print("missed:", " … ".join(phrases))
    for rule in unlisted:
        print("not on the list:", rule.text)


if __name__ == "__main__":
    main()
