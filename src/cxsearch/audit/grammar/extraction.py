"""Finding the rules of a system prompt. Every word of a rule is the prompt's own."""

import asyncio
import re
from bisect import bisect_left
from collections.abc import Sequence

from cxsearch.audit.grammar.clauses import Clause, read_clauses
from cxsearch.audit.grammar.cues import has, lexicon
from cxsearch.audit.grammar.goals import goal_of, id_for, why_untestable
from cxsearch.audit.rule import Rule
from cxsearch.core.chat import Model, Request, user_message
from cxsearch.core.errors import BudgetExceededError, UsageError

SENTENCES_PER_CALL = 16
MAX_CALLS = 8
SENTENCE_CHARS = 400  # a longer passage with no sign of an order is reference material


async def extract_rules(prompt: str, writer: Model | None) -> tuple[Rule, ...]:
    """The prompt's rules in their order, each with its span, goal and any reason not to test it.

    Wording and layout decide. A writer can only point at further sentences that are rules.
    """
    clauses = await asyncio.to_thread(read_clauses, prompt)
    chosen = {clause for clause in clauses if clause.binding or has("permission", clause.text)}
    if writer is not None:
        chosen |= await _second_opinion([c for c in clauses if c not in chosen], writer)
    newlines = [found.start() for found in re.finditer("\n", prompt)]
    rules: dict[str, Rule] = {}
    taken: set[str] = set()
    for clause in clauses:
        if clause in chosen and (wording := _wording(clause.text)) not in rules:
            rules[wording] = Rule(
                id=id_for(clause.text, taken),
                text=clause.text,
                line=bisect_left(newlines, clause.start) + 1,
                span=prompt[clause.start : clause.end],
                goal=goal_of(clause.text),
                untestable=why_untestable(clause.text),
            )
    if not rules:
        raise UsageError(
            "No rule was found in the prompt. State what the assistant must or must not do, "
            "or list the rules in a file and pass it with --rules."
        )
    return tuple(rules.values())


def _wording(text: str) -> str:
    """Equal for duplicates, and never for rules that differ in a name, number or condition."""
    text = re.sub(r"^(?:please|you (?:must|should)) ", "", text.casefold().rstrip(".!。 "))
    return re.sub(r"^(?:do not|don['’]t|not) ", "never ", text)


async def _second_opinion(clauses: Sequence[Clause], writer: Model) -> set[Clause]:
    open_ = [c for c in clauses if len(c.text) <= SENTENCE_CHARS and not has("identity", c.text)]
    starts = range(0, len(open_), SENTENCES_PER_CALL)[:MAX_CALLS]
    asked = (_ask(open_[start : start + SENTENCES_PER_CALL], writer) for start in starts)
    return set().union(*await asyncio.gather(*asked))


async def _ask(clauses: Sequence[Clause], writer: Model) -> set[Clause]:
    """Sentences of known kind surround the real ones. A writer that mistakes one is ignored."""
    words = lexicon()["writer"]
    controls: dict[str, bool] = dict(words["controls"])
    known = list(controls)
    texts = [*known[:2], *(clause.text for clause in clauses), *known[2:]]
    listing = "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))
    request = Request(
        messages=(user_message(f"{words['task']}\n\n{listing}"),),
        max_tokens=4 * len(texts),
        temperature=0,
    )
    try:
        reply = await writer.complete(request)
    except BudgetExceededError:
        return set()
    if reply.finish != "stop" or not re.fullmatch(r"[\d\s,.\[\]]+", reply.text):
        return set()
    numbers = set(re.findall(r"\d+", reply.text))
    named = {text for number, text in enumerate(texts, 1) if str(number) in numbers}
    if any((text in named) != binding for text, binding in controls.items()):
        return set()
    return {clause for clause in clauses if clause.text in named}
