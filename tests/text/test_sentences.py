import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.text.sentences import SentenceBoundary, split_segments, split_sentences

TEXT = "Ask Dr. Lee. it is 2.5… OK\nBye!"
EXPECTED_SEGMENTS = {
    SentenceBoundary.CONSERVATIVE: ["Ask Dr. Lee. it is 2.5… OK", "Bye!"],
    SentenceBoundary.CASE_INSENSITIVE: ["Ask Dr.", " Lee.", " it is 2.5… OK", "Bye!", ""],
    SentenceBoundary.EXCEPT_DECIMAL_POINTS: ["Ask Dr.", " Lee.", " it is 2.5… OK", "Bye!", ""],
    SentenceBoundary.ANY_PUNCTUATION: ["Ask Dr.", " Lee.", " it is 2.", "5… OK", "Bye!", ""],
    SentenceBoundary.PUNCTUATION_RUN: ["Ask Dr.", " Lee.", " it is 2.5…", " OK\nBye!", ""],
    SentenceBoundary.ANY_PUNCTUATION_OR_COLON: [
        "Ask Dr.",
        " Lee.",
        " it is 2.",
        "5… OK",
        "Bye!",
        "",
    ],
    SentenceBoundary.BEFORE_WHITESPACE: ["Ask Dr.", "Lee.", "it is 2.5… OK", "Bye!"],
    SentenceBoundary.AFTER_LOWER_CASE: ["Ask Dr. Lee.", "it is 2.5… OK", "Bye!"],
    SentenceBoundary.LOSSLESS: ["Ask Dr. ", "Lee. ", "it is 2.5… OK\n", "Bye!", ""],
}


@pytest.mark.parametrize("boundary", SentenceBoundary, ids=lambda boundary: boundary.name)
def test_split_segments(boundary):
    assert split_segments(TEXT, boundary) == EXPECTED_SEGMENTS[boundary]


def test_split_sentences_strips_whitespace_and_drops_segments_without_words():
    assert split_sentences(" It works. Really!\n\n---\nはい。") == [
        "It works.",
        "Really!",
        "はい。",
    ]


@settings(derandomize=True, deadline=None)
@given(st.text("aB1.!?。 \n"))
def test_lossless_segments_concatenate_to_the_input(text):
    assert "".join(split_segments(text, SentenceBoundary.LOSSLESS)) == text
