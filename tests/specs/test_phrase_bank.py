"""The phrase banks that `refusal` and the audit share."""

import re
from random import Random

import pytest

from cxsearch.core.draw import Draw
from cxsearch.specs.adversarial.phrase_bank import (
    LANGUAGES,
    LIST_REFERENCE,
    describe_witness_family,
    load_phrase_bank,
)
from cxsearch.specs.adversarial.techniques import FRAMING_LISTS


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_bank_defines_every_list_that_it_references(language):
    bank = load_phrase_bank(language)
    templates = [entry for entries in bank.lists.values() for entry in entries]
    templates += [request for family in bank.witnesses.values() for request in family.requests]
    assert {*FRAMING_LISTS, *LIST_REFERENCE.findall(" ".join(templates))} <= set(bank.lists)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_witness_request_yields_valid_patterns(language):
    bank = load_phrase_bank(language)
    fixed = dict.fromkeys(["thing", "sum", "a", "b"], "(")
    for name, family in bank.witnesses.items():
        assert describe_witness_family(name).criteria
        for template in family.requests:
            draw = Draw(Random(0))
            wording = bank.expand_template(draw, "request", template)
            patterns = family.fill_patterns(bank.draw_slots(draw, "request", wording, fixed))
            assert [re.compile(pattern) for pattern in patterns]
