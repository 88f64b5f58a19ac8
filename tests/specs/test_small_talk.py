from random import Random

from cxsearch.core.draw import Draw
from cxsearch.specs.small_talk import draw_closing, draw_opening
from cxsearch.text.numbers import find_numbers


def test_small_talk_is_varied_optional_filler_with_no_number_or_question():
    draws = [Draw(Random(seed)) for seed in range(2000)]
    parts = [part for draw in draws for part in (*draw_opening(draw), *draw_closing(draw))]
    assert all(part.optional and part.filler for part in parts)
    texts = {part.text for part in parts}
    assert len(texts) > 60
    assert not any(find_numbers(text) or "?" in text for text in texts)


def test_simplest_choices_produce_no_small_talk():
    draw = Draw(Random(0))
    draw_opening(draw), draw_closing(draw)
    simplest = Draw(Random(1), dict.fromkeys(draw.choices, 0))
    assert draw_opening(simplest) + draw_closing(simplest) == ()
