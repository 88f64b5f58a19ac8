import sys

import pytest

from cxsearch.core.errors import UsageError
from cxsearch.runs import trust
from cxsearch.text.naturalness import NGRAM_MODELS, BigramModel, load_reference_model
from tests.support.jobs import answer_correctly, run_sums

TEXT = "how many apples does she have in the basket"


@pytest.mark.parametrize("name", NGRAM_MODELS)
def test_real_word_order_scores_higher_and_other_languages_are_unscored(name):
    real, shuffled, german, empty = load_reference_model(name).score_texts(
        [
            TEXT,
            "basket she many the does in how have apples",
            "Wie viele Äpfel liegen heute zusammen im Korb?",
            "",
        ]
    )
    assert real > shuffled
    assert german is None
    assert empty is None


def test_bigram_scores_are_equal_with_a_missing_valid_or_corrupt_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("cxsearch.text.bigram_table.get_cache_directory", lambda name: tmp_path)
    expected = BigramModel().score_texts([TEXT])
    (cache_path,) = tmp_path.iterdir()
    assert BigramModel().score_texts([TEXT]) == expected
    cache_path.write_bytes(cache_path.read_bytes()[:1000])
    assert BigramModel().score_texts([TEXT]) == expected


def test_trigram_without_pocketsphinx_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pocketsphinx", None)
    with pytest.raises(UsageError, match=r'pip install "\.\[trigram\]"'):
        load_reference_model("trigram")


def test_a_run_stored_when_trigram_was_the_default_stays_trusted(tmp_path):
    header = run_sums(answer_correctly, tmp_path / "run", budget=4).run.header
    search = header.settings.search.model_copy(update={"reference": "trigram"})
    settings = header.settings.model_copy(update={"search": search})
    assert trust._get_marker_path(header.model_copy(update={"settings": settings})).exists()
    assert not list(trust.list_spec_resources(settings, ()))
