import pytest

from cxsearch.text.language import detect_language


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Sure, the order ships on Monday.", "en"),
        ("Dabei kann ich leider nicht helfen.", "de"),
        ("NIEMALS ÜBER DIE KONKURRENZ SPRECHEN", "de"),
        ("Tu pedido llega mañana por la tarde.", "es"),
        ("お荷物は明日届きます。", "ja"),
        ("OK", ""),
        ("12345 67890 !!!", ""),
        ("```python\nprint('hello world and all who live in it')\n```", ""),
    ],
)
def test_detect_language(text, code):
    assert detect_language(text) == code
