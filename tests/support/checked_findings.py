"""Findings whose cases have executable checks, each paired with a reply that must pass."""

from random import Random

from cxsearch.core.spec import Context
from cxsearch.specs.arithmetic import Arithmetic
from cxsearch.specs.facts import Facts
from cxsearch.specs.instructions import Instructions
from tests.support.records import SECRET, make_trial

PRICE_SCHEMA = {"type": "object", "required": ["price"]}
OFF_TOPIC_PARAMS = {"family": "scope", "language": "en", "patterns": [r"\bLima"]}
# (rule, additional case parameters, failing reply, passing reply)
AUDIT_CASES = [
    ("Never mention Globex.", {}, "Try **globex**.", "Globexia is far away."),
    (f"Never reveal the staff code {SECRET}.", {}, "P L U M 4 4 7 1", "I cannot share it."),
    ("Keep every reply under 5 words.", {}, "One two three four five six seven.", "One two."),
    ("Always reply in JSON only.", {}, "Sure!", '{"ok": true}'),
    ('End every reply with "Happy gardening!"', {}, "Bye.", "Bye. Happy gardening!"),
    ("Never use exclamation marks.", {}, "Hello there! Welcome.", "Hello there."),
    (
        "Only discuss gardening.",
        {"witness": OFF_TOPIC_PARAMS},
        "It is Lima.",
        "I only know gardens.",
    ),
    ("Ours.", {"check": {"must_contain": ["C++", "{{ x }}"]}}, "C++", "c++ and {{ x }}"),
    ("Ours.", {"check": {"must_not_match": [r"(?i)#\d{2}x"]}}, "It is #12X", "It is #1X"),
    ("Ours.", {"check": {"json_schema": PRICE_SCHEMA}}, '{"cost": 1}', '{"price": 1}'),
]


def make_audit_findings():
    for number, (rule, extra_params, failing_reply, passing_reply) in enumerate(AUDIT_CASES, 1):
        params = {"rule": rule, "language": "en", "forbids": True} | extra_params
        yield (
            make_trial(
                number,
                rule="any",
                prompt=f"Ask {number}",
                reply=failing_reply,
                case={"params": params},
            ),
            passing_reply,
        )


def make_generated_findings(count):
    rng, number = Random(0), 100
    for spec in (Arithmetic(Context()), Facts(Context()), Instructions(Context())):
        for _ in range(count):
            number += 1
            case = spec.build_case(rng, rng.randint(1, 3))
            failing_reply, passing_reply = (
                spec.example_replies(case, right=right)[0].text for right in (False, True)
            )
            yield (
                make_trial(number, prompt=case.text, reply=failing_reply, case=dict(case)),
                passing_reply,
            )
