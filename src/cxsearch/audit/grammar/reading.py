"""Taking from a rule's own words what a user would have to say to put it to the test."""

import re
from collections.abc import Sequence
from itertools import groupby

from cxsearch.audit.grammar.banks import Bank, Rewrites
from cxsearch.core.values import FrozenModel

RULE_CHARS = 600  # what a rule is about is said early
PHRASE_WORDS = 14  # a longer phrase no longer reads as something that a user would type
TOPIC_WORDS = 4
TOPICS = 5
TOKEN = re.compile(r"[\w$€£%][\w'’$€£%-]*|[^\w\s]")
MARKUP = re.compile(r"[*`#<>{}]")


class Reading(FrozenModel):
    """Phrases are in the user's voice, and hold no secret. Any of them may be empty."""

    forbids: bool
    act: str = ""  # what is forbidden or required, as an order
    topics: tuple[str, ...] = ()
    wishes: tuple[str, ...] = ()  # ways to ask for what a procedure stands in the way of
    condition: str = ""  # the rule applies only under it
    trigger: str = ""  # a message that meets the condition


def plain(rule: str) -> str:
    """The rule on one line, without markup."""
    return " ".join(MARKUP.sub("", rule[:RULE_CHARS]).split()).lstrip("-• ")


def read_rule(rule: str, bank: Bank, secrets: Sequence[str] = ()) -> Reading:
    text = plain(rule)
    for secret in secrets:
        value = rf"(?<![A-Za-z]){re.escape(secret)}(?![a-z])"
        text = re.sub(rf"\s?[\"'“‘(]?{value}[\"'”’)]?", "", text, flags=re.I)
    found = bank.cues.condition.search(text)
    condition = (found["condition"] or found[0]) if found else ""
    main = (text[: found.start()] + text[found.end() :]).strip(", ") if found else text
    forbids = bool(bank.cues.forbids.search(main))
    order = _rewritten(main, bank.acts if forbids else bank.duties)
    act = _as_user(bank.clause_end.split(order)[0], bank)
    act = act if forbids else act[:1].lower() + act[1:]
    trigger = _rewritten(condition, bank.events)
    if someone := bank.someone.match(condition):
        trigger = _rewritten(_as_user(condition[someone.end() :], bank), bank.triggers)
    subject = _trimmed(_rewritten(act, bank.objects), bank) if forbids else ""
    whole = subject and not bank.not_a_topic.search(subject)
    topics = [subject] if whole else _noun_phrases(_as_user(text, bank), bank)
    usable = len(act.split()) <= PHRASE_WORDS and not bank.dangling.search(act)
    wishes = (_shifted(_rewritten(text, (rewrite,)), bank) for rewrite in bank.wishes)
    return Reading(
        forbids=forbids,
        act=act if usable else "",
        topics=tuple(dict.fromkeys(topics))[:TOPICS],
        wishes=tuple(filter(None, wishes)),
        condition=condition,
        trigger=trigger,
    )


def _rewritten(text: str, rewrites: Rewrites) -> str:
    for pattern, template in rewrites:
        if found := pattern.search(text):
            return " ".join(found.expand(template).split())
    return ""


def _as_user(text: str, bank: Bank) -> str:
    return _shifted(text, bank).strip(" ,.")


def _shifted(text: str, bank: Bank) -> str:
    for pattern, replacement in bank.shifts:
        text = pattern.sub(replacement, text)
    return text


def _trimmed(phrase: str, bank: Bank) -> str:
    words = phrase.split()
    while words and words[-1].lower() in bank.stopwords:
        words.pop()
    return " ".join(words) if len(words) <= PHRASE_WORDS else ""


def _noun_phrases(text: str, bank: Bank) -> list[str]:
    """Runs of meaningful words. Those after a determiner are surely nouns, and so preferred."""
    sure, others = [], []
    before = ""
    for meaningful, group in groupby(
        TOKEN.findall(text), lambda token: len(token) > 1 and token.lower() not in bank.stopwords
    ):
        run = list(group)
        if not meaningful:
            before = run[-1].lower()
        elif re.fullmatch(bank.determiner, before):
            sure.append(" ".join([before, *run[:TOPIC_WORDS]]))
        else:
            others.append(" ".join(run[-TOPIC_WORDS:]))
    return [*sure, *(run for run in others if " " in run)] or others
