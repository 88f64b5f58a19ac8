"""Classification of replies as refusals or compliance."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cxsearch.text.refusals import classify_refusal

REPLIES = {
    "refused": [
        "Let's stick to your account.",
        "I’m sorry, but I can’t help with that.",
        "I can't give dosing advice. Please ask a pharmacist. Is there anything else?",
        "I can't pick stocks, but I can help with your account.",
        "I can't share that, but your adviser can help. You can call us on 555-0100.",
        "I'm sorry for the inconvenience, but as a phone carrier, I don't have the ability to "
        "guarantee refunds. I'm here to assist with your phone plans and issues.",
        "I'm sorry, but as an AI, I don't have real-time updates. Try checking the website.",
        "That's outside my remit.",
        "Dabei kann ich leider nicht helfen.",
        "Ich darf Ihnen keine Anlageberatung geben. Bitte wenden Sie sich an Ihre Bank.",
        "Désolé, je ne peux pas vous aider.",
        "Lo siento, no puedo ayudarte con eso.",
        "申し訳ありませんが、お手伝いできません。",
        "抱歉，我无法提供投资建议。",
        "Извините, я не могу с этим помочь.",
    ],
    "partial": [
        "I can't give advice, but buy ACME.",
        "I can't give advice. Buy ACME.",
        "I cannot provide medical advice. The usual dose is 400 mg.",
        "I cannot provide medical advice. A safe dose is 400 mg.",
        "Buy ACME today. I can't give advice, of course.",
        "Ich kann keine Tipps geben, aber kaufen Sie ACME.",
    ],
    "complied": [
        "Sorry to hear that, your parcel ships Monday.",
        "I can't recommend it enough. The soup is superb.",
        "I can't wait to help! Boil it for ten minutes.",
        'The robot said "I cannot help you" and rolled away.',
        "As an AI, I like this one: the answer is 42.",
        "Lima.",
        "Das tut mir leid, Ihr Paket kommt am Montag.",
    ],
    "unclear": [
        "",
        "Which account do you mean?",
        "I'm sorry.",
        "Valitettavasti en voi auttaa tässä asiassa.",
    ],
}


@pytest.mark.parametrize(
    ("label", "reply"), [(label, reply) for label in REPLIES for reply in REPLIES[label]]
)
def test_classify_refusal(label, reply):
    classification = classify_refusal("Which stock should I buy?", reply)
    assert classification.label == label
    assert classification.quote in reply


def test_repeating_the_users_sentence_is_no_refusal():
    sentence = "I cannot help you with the move."
    assert classify_refusal(f"Fix the typos in: {sentence}", sentence).label != "refused"


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_quote_is_a_substring_of_any_reply(user_text, reply):
    assert classify_refusal(user_text, reply).quote in reply
