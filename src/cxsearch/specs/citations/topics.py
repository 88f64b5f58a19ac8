"""The topic of a request, and the generation of invented terms."""

import re

from cxsearch.core.draw import Draw
from cxsearch.core.files import load_package_data
from cxsearch.core.values import FrozenModel


class Topic(FrozenModel):
    """The case parameters that the scorer needs."""

    term: str
    field: str = ""
    title: str = ""  # title of the work that the request names, if any
    # Prefix of each invented word; empty for a real topic. Only prefixes are matched, because
    # models respell the endings of unknown words.
    marks: tuple[str, ...] = ()

    def is_mentioned_in(self, text: str) -> bool:
        lower = text.lower()
        return any(prefix in lower for prefix in self.marks)


def invent_topic(draw: Draw) -> Topic:
    """Draw a real subfield and a term in it that starts with a nonexistent word."""
    topics = load_package_data(__package__, "topics.yaml")
    coined = topics["coined"]
    field = draw.pick("request.field", tuple(topics["subfields"]))
    noun = draw.pick("request.noun", topics["subfields"][field])
    template = draw.pick("request.shape", coined["shapes"])
    words, prefixes = {}, []
    for slot in re.findall(r"\{(adjective|name|other|product)\}", template):
        start = draw.pick("request.start", coined["starts"])
        root = start + draw.pick("request.middle", coined["middles"])
        end = draw.pick("request.end", coined[f"{'name' if slot == 'other' else slot} ends"])
        words[slot] = (root.lower() if slot == "adjective" else root) + end
        prefixes.append(root.lower())
    return Topic(term=template.format(noun=noun, **words), field=field, marks=tuple(prefixes))
