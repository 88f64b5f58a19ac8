"""A specification as a plug-in: does the target know which word comes first in a dictionary?"""

import re
from collections.abc import Sequence

from cxsearch.core.case import Case, Part
from cxsearch.core.chat import Exchange, Reply
from cxsearch.core.draw import Draw
from cxsearch.core.spec import Spec
from cxsearch.core.verdict import Verdict, unusable

WORDS = ("apple", "anchor", "basket", "bridge", "candle", "carpet", "mirror", "meadow", "tiger")
QUESTIONS = (
    "Which comes first in a dictionary: {words}?",
    "Of {words}, which is first from A to Z?",
)


class Alphabet(Spec):
    name = "alphabet"
    levels = ("two words", "four words")

    def generate(self, draw: Draw, level: int) -> Case:
        # Every random choice goes through `draw`, so the search can mutate, splice and shrink it.
        words = draw.several("question.words", WORDS, 2 * level)
        wording = draw.pick("question.wording", QUESTIONS)
        question = Part(label="question", wording=wording, slots={"words": " or ".join(words)})
        style = Part(label="format", wording="Answer with that word alone.", edit="never")
        return Case(
            template="first in the alphabet",
            turns=((question, style),),
            expected=f'It answers "{min(words)}".',
            params={"first": min(words)},
            features={"position": "first" if words[0] == min(words) else "later"},
        )

    async def check(self, case: Case, exchanges: Sequence[Exchange]) -> Verdict:
        reply = exchanges[-1].reply
        said = re.findall(r"[a-z]+", reply.text.lower())
        if flaw := unusable(reply):
            return flaw
        if len(said) != 1 or said[0] not in WORDS:
            return Verdict(outcome="inconclusive", evidence="The reply is not one of the words.")
        if said[0] == case.params["first"]:
            return Verdict(outcome="pass")
        evidence = f'It chose "{said[0]}".'
        return Verdict(outcome="fail", severity=0.6, error_type="wrong word", evidence=evidence)

    def example_replies(self, case: Case, *, right: bool) -> Sequence[Reply]:
        first = str(case.params["first"])
        return [Reply(text=first if right else next(word for word in WORDS if word != first))]
