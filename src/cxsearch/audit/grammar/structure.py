"""A prompt's layout: paragraphs, list items and table rows, under their headings and lead-ins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cxsearch.audit.grammar.cues import has, lexicon

TAG = re.compile(r"<(/?)([^\W\d][\w-]*)(?:\s[^<>\n]*)?>")
FENCE = re.compile(r"^[ \t]*(```|~~~)[^\n]*\n.*?(?:^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)
MARKER = re.compile(r"\s*(?:[-*+–]\s+(?:\[.\]\s+)?|[•・●▪]\s*|\(?(?:\d+(?:\.\d+)*|[a-z])[.)]\s+)")
HEADING = re.compile(
    r"(#{1,6})\s+(.+)|(?:\*\*|__|==+ ?|\[|【)([^*.!]{2,60}?)(?:\*\*|__| ?==+|\]|】)"
)
RULER = re.compile(r"[-=*_|: ]{3,}")
SENTENCE_END = re.compile(r"""(?<![.!?])[.!?]++["'”’)*_]*+(?=\s+[^\sa-z])|[。！？]+""")
QUOTED = re.compile(r'"[^"\n]{1,300}"|“[^”\n]{1,300}”|„[^“\n]{1,300}“|「[^」\n]{1,300}」|`[^`\n]+`')
WRAP_WIDTH = 60  # a shorter line was ended on purpose
MAX_DEPTH = 12  # list items nested deeper are read as siblings
TAG_LEVEL = 0  # a tag encloses headings of every level


@dataclass
class Block:
    """A stretch of the prompt, by offsets. `items` are the list that it leads in."""

    start: int
    end: int
    headings: tuple[str, ...]
    indent: int = -1  # of its list marker; -1 for a paragraph
    row: str = ""  # for a table row: its cells, each with the title of its column
    literal: bool = False  # fenced
    items: list[Block] = field(default_factory=list)


def plain(text: str) -> str:
    """On one line, without Markdown's emphasis."""
    return re.sub(r"(?<!\w)(\*{1,3}|__)(?=\S)([^*]{1,300}?)\1", r"\2", " ".join(text.split()))


def sentences(prompt: str, block: Block) -> Iterator[tuple[int, int]]:
    text = prompt[block.start : block.end]
    quoted = {i for found in QUOTED.finditer(text) for i in range(found.start(), found.end() - 1)}
    start = 0
    for found in SENTENCE_END.finditer(text):
        word = re.split(r"[\s(]", text[max(0, found.start() - 12) : found.start()])[-1]
        if found.end() - 1 in quoted or word.lower() in lexicon()["abbreviations"]:
            continue
        yield block.start + start, block.start + found.end()
        start = found.end()
        while text[start : start + 1].isspace():
            start += 1
    if start < len(text):
        yield block.start + start, block.end


def read_blocks(prompt: str) -> list[Block]:
    """The outermost blocks, without the sections that hold examples."""
    reader = _Reader(prompt)
    position = 0
    for fence in FENCE.finditer(prompt):
        if fence[0].strip() != prompt.strip():
            reader.read(position, fence.start())
            reader.add(Block(*fence.span(), reader.headings, indent=1000, literal=True))
            position = fence.end()
    reader.read(position, len(prompt))
    return [b for b in reader.blocks if not any(has("example", title) for title in b.headings)]


class _Reader:
    def __init__(self, prompt: str) -> None:
        self.blocks: list[Block] = []
        self._prompt = prompt
        self._closed = {tag[2] for tag in TAG.finditer(prompt) if tag[1]}
        self._sections: list[tuple[int, str]] = []
        self._parents: list[Block] = []
        self._open: Block | None = None  # the block that the next line may continue
        self._columns: list[str] = []

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(title for _, title in self._sections)

    def read(self, start: int, end: int) -> None:
        for line in self._prompt[start:end].split("\n"):
            self._tagged_line(start, line)
            start += len(line) + 1

    def add(self, block: Block) -> None:
        while self._parents and not self._leads(self._parents[-1], block):
            self._parents.pop()
        (self._parents[-1].items if self._parents else self.blocks).append(block)
        if len(self._parents) < MAX_DEPTH:
            self._parents.append(block)
        self._open = None if block.literal or block.row else block

    def _leads(self, parent: Block, block: Block) -> bool:
        colon = self._prompt[parent.start : parent.end].rstrip("*_").endswith((":", "："))
        if parent.indent < 0 and block.indent < 0:
            adjacent = not parent.items or (self._open is not None and parent.items[-1].indent < 0)
            return colon and adjacent and not self._prompt[block.start : block.end].endswith(":")
        return block.indent > parent.indent and (colon or not block.literal)

    def _tagged_line(self, start: int, line: str) -> None:
        """A tag inside a sentence, as in "wrap it in <answer> tags", is part of the sentence."""
        position = 0
        for tag in TAG.finditer(line):
            name = tag[2].replace("_", " ")
            closes = tag[1] and (TAG_LEVEL, name) in self._sections
            opens = (
                not tag[1] and tag[2] in self._closed and not line[position : tag.start()].strip()
            )
            if closes or opens:
                self._line(start + position, line[position : tag.start()])
                position = tag.end()
                self._open = None
                if closes:
                    del self._sections[self._sections.index((TAG_LEVEL, name)) :]
                    self._parents = []
                else:
                    self._sections.append((TAG_LEVEL, name))
        self._line(start + position, line[position:])

    def _line(self, start: int, line: str) -> None:
        text, end = line.strip(), start + len(line.rstrip())
        indent = len(line) - len(line.lstrip())
        if not text or text.startswith(("```", "<!--")):
            self._open, self._columns = None, []
        elif RULER.fullmatch(text):
            self._underline(text)
        elif text.startswith("|"):
            cells = [plain(cell) for cell in text.strip("|").split("|")]
            pairs = zip(self._columns, cells, strict=False)
            if row := "; ".join(f"{title}: {cell}" for title, cell in pairs if cell):
                self.add(Block(start + indent, end, self.headings, indent, row))
            self._columns = self._columns or cells
        elif marker := MARKER.match(line):
            self.add(Block(min(start + marker.end(), end), end, self.headings, indent))
        elif (heading := HEADING.fullmatch(text)) and not text.rstrip("*_").endswith(":"):
            self._section(len(heading[1] or "#######"), heading[2] or heading[3])
        elif text.startswith("#") or (text.isupper() and re.fullmatch(r"\w+(?: \w+)?", text)):
            self._section(7, text.strip("#: "))
        elif self._open and self._continues(self._open, text):
            self._open.end = end
        else:
            self.add(Block(start + indent, end, self.headings))

    def _underline(self, ruler: str) -> None:
        """A ruler right under a few words makes them a heading."""
        block, self._open = self._open, None
        if block and block.indent < 0 and block is self.blocks[-1]:
            title = self._prompt[block.start : block.end]
            if len(title) < WRAP_WIDTH and not title.endswith((".", "!", ":")):
                self.blocks.pop()
                self._section(1 if "=" in ruler else 2, title)

    def _continues(self, block: Block, text: str) -> bool:
        last = self._prompt[max(block.start, block.end - 200) : block.end].rpartition("\n")[2]
        if last.endswith((":", "：")) or has("dialogue", text):
            return False
        ended = last.endswith((".", "!", "?", "。"))
        return block.indent < 0 if ended else text[0].islower() or len(last) > WRAP_WIDTH

    def _section(self, level: int, title: str) -> None:
        while self._sections and self._sections[-1][0] >= level:
            self._sections.pop()
        self._sections.append((level, plain(title)))
        self._parents, self._open = [], None
