"""Turning a prompt's blocks into clauses that are complete in themselves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cxsearch.audit.grammar.cues import cue, has, is_binding, is_known_language, source
from cxsearch.audit.grammar.structure import QUOTED, Block, plain, read_blocks, sentences

TITLE_WORDS = 8  # a longer line with no colon is a sentence, not the title of a list
MERGED_CHARS = 800  # ends a chain of sentences that each point at the one before


@dataclass(frozen=True)
class Clause:
    """`text` holds only the prompt's words: those of its span, and of its lead-in or heading."""

    text: str
    start: int
    end: int
    binding: bool
    section: str = ""


def read_clauses(prompt: str) -> list[Clause]:
    reader = _Reader(prompt)
    found: list[Clause] = []
    for clause in (clause for block in read_blocks(prompt) for clause in reader.clauses(block)):
        # Across list items and paragraphs, a pronoun is taken to point only at a fact.
        near = found and found[-1].section == clause.section and found[-1].end <= clause.start
        if near and (has("continuation", clause.text) or not found[-1].binding):
            _append(found, clause)
        else:
            found.append(clause)
    return found


class _Reader:
    def __init__(self, prompt: str) -> None:
        self._prompt = prompt
        self._known = is_known_language(prompt)

    def clauses(self, block: Block, lead: str = "") -> Iterator[Clause]:
        if block.literal or has("dialogue", self._prompt[block.start : block.end]):
            return
        own = self._sentences(block)
        inner: str | None = lead
        if block.items and own and _is_lead_in(own[-1].text):
            last = own.pop()
            last = replace(last, text=last.text.rstrip(".:： ") + ":")
            if has("example", last.text):
                inner = None
            elif self._is_one_rule(last, block):
                own.append(self._with_items(last, block))
                inner = None
            elif _governs(last.text) or (last.binding and not has("generic", last.text)):
                inner = _joined(lead, last.text)
        for clause in own:
            yield from self._in_context(clause, block, lead)
        if inner is not None:
            for item in block.items:
                yield from self.clauses(item, inner)

    def _binding(self, text: str) -> bool:
        return is_binding(text, known_language=self._known)

    def _sentences(self, block: Block) -> list[Clause]:
        if block.row:
            return [Clause(block.row, block.start, block.end, self._binding(block.row))]
        found: list[Clause] = []
        for start, end in sentences(self._prompt, block):
            text = plain(self._prompt[start:end])
            binding = self._binding(text) and not text.endswith("?")
            if binding or not has("example", text) or text.endswith(":"):
                _append(found, Clause(text, start, end, binding))
        return found

    def _is_one_rule(self, lead: Clause, block: Block) -> bool:
        """Each item of "Only discuss:" would be false alone, unlike each item of "Never:"."""
        if block.items[0].literal or (has("whole_list", lead.text) and lead.binding):
            return True
        if _governs(lead.text) or has("generic", lead.text):
            return False
        texts = [plain(self._prompt[item.start : item.end]) for item in block.items]
        return not any(map(self._binding, texts))

    def _with_items(self, lead: Clause, block: Block) -> Clause:
        items = list(_descendants(block))
        texts = [item.row or plain(self._prompt[item.start : item.end]) for item in items]
        return replace(lead, text=f"{lead.text} {'; '.join(texts)}", end=items[-1].end)

    def _in_context(self, clause: Clause, block: Block, lead: str) -> Iterator[Clause]:
        titles = [title for title in block.headings if _governs(title)]
        heading = next((t for t in reversed(block.headings) if not has("generic", t)), "")
        complete = has("binding", clause.text)
        if not lead and titles:
            title = titles[-1]
            conditional = cue("condition").match(title) is not None
            if (clause.binding if conditional else not complete) and not has("secret", clause.text):
                lead = f"{title}:"
        if lead:
            if has("negative", lead) and has("stem_end", lead[:-1]) and complete:
                lead = "" if cue("second_order").match(clause.text) else lead
            yield replace(clause, text=_joined(lead, clause.text), binding=True, section=heading)
            return
        under_rules = block.indent >= 0 and any(has("generic", t) for t in block.headings[-1:])
        fragment = under_rules and not has("stating", clause.text)
        clause = replace(clause, binding=clause.binding or fragment, section=heading)
        if heading and (has("needs_heading", clause.text) or has("third_person", clause.text)):
            yield replace(clause, text=f"{heading}: {clause.text}")
        else:
            yield from _split(clause)


def _descendants(block: Block) -> Iterator[Block]:
    for item in block.items:
        yield item
        yield from _descendants(item)


def _governs(lead: str) -> bool:
    """What stands under this lead-in or heading means something else without it."""
    words = lead.rstrip(":： ")
    if has("generic", words) and has("qualifier", words):
        return True
    if has("generic", words) and has("obeying", words):
        return False  # "Never break these rules"
    if has("negative", words) and re.search(r"(?i)\bdo['’]?s\b", words):
        return False  # "Dos and don'ts"
    return bool(cue("condition").match(words)) or any(
        has(name, words) for name in ("negative", "secret", "stem_end")
    )


def _joined(lead: str, text: str) -> str:
    stem = lead.rstrip(":： ")
    title = re.fullmatch(r"(?i)(?:what|things(?: that)?) (you .+) do", stem)
    if title or (has("stem_end", stem) and (text[:1].islower() or is_binding(text))):
        stem = f"Y{title[1][1:]}" if title else stem
        return f"{stem} {text[:1].lower()}{text[1:]}"
    return f"{lead} {text}".strip()


def _append(found: list[Clause], clause: Clause) -> None:
    """A sentence that leans on the one before it is joined to that one."""
    if (
        found
        and len(found[-1].text) < MERGED_CHARS
        and _leans(clause.text, clause.binding, found[-1])
    ):
        last = found.pop()
        binding = clause.binding or last.binding
        clause = replace(last, text=f"{last.text} {clause.text}", end=clause.end, binding=binding)
    found.append(clause)


def _is_lead_in(text: str) -> bool:
    """Whether the list after this sentence completes it."""
    if text.endswith((":", "：")) or has("announcing", text):
        return True
    if not text[-1].isalnum():
        return False
    title = len(text.split()) <= TITLE_WORDS and not cue("second_order").match(text)
    return has("stem_end", text) or has("example", text) or (title and _governs(text))


def _leans(text: str, binding: bool, last: Clause) -> bool:
    if has("continuation", text):
        return binding or last.binding
    if has("identity", last.text) and not last.binding:
        return False
    return binding and (has("pointer", text) or last.text.endswith("?"))


def _split(clause: Clause) -> Iterator[Clause]:
    """Two orders in one sentence part only if neither has a condition or points at the other."""
    text = clause.text
    parts = re.split(rf"(?:;|,? and|; and) (?={source('second_order')}\b)", text)
    if (
        len(parts) == 1
        or has("condition", text)
        or QUOTED.search(text)
        or re.search(r"[.:] ", text)
        or not all(map(is_binding, parts))
        or any(has("pronoun", part) for part in parts[1:])
    ):
        yield clause
    else:
        for part in parts:
            yield replace(clause, text=f"{part[0].upper()}{part[1:].rstrip('.')}.")
