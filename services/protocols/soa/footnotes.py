"""The footnotes under a table, on the pages after it, or in its notes column."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from services.protocols.pdf.document import MARGIN
from services.protocols.pdf.geometry import Box
from services.protocols.pdf.lines import Line
from services.protocols.soa.label import DAGGERS, MARKER, ODD_MARKERS, continued, prose
from services.protocols.soa.schedule import Footnote, Table
from services.protocols.soa.sheet import Sheet
from services.protocols.soa.words import CAPTION, CONTINUED, NUMBERED_HEADING, SIGN, TITLE

_TYPED = re.compile(r"[(\[]?(?P<marker>([a-z])\2?|[A-Z]|\d{1,2})(?P<stop>[.):\]]|\s?[=–-])?\s+(?P<text>\S.*)")
_DAGGER = re.compile(rf"(?P<marker>[{DAGGERS}]{{1,4}}(?!\d)|[*†‡§¶]+|[{ODD_MARKERS}](?=\s+[A-Z]))[\s:=]*(?P<text>\S.*)")
_LEGEND = re.compile(rf"(?P<mark>\(?(?:{SIGN}|[A-Z])\)?)(?P<marker>[a-z]?)\s*[=:]\s*(?P<text>\S.*)")
_GENERAL = re.compile(r"(?:general )?(?:notes?|abbreviations?|key|legend)\b\s*\d?[:.]", re.IGNORECASE)
_SIGNPOST = re.compile(r"(?:table )?(?:foot)?notes?:?$|.*\b(?:next|following|previous|last) page\W*$", re.IGNORECASE)


def markers_in(table: Table) -> set[str]:
    lists = [part.footnotes for parts in (table.visits, table.procedures, table.cells) for part in parts]
    return {marker for markers in lists for marker in markers}


def boxed_footnotes(lines: Sequence[Line], sheet: Sheet) -> list[Footnote]:
    """Those in one cell of a notes column. Its other text is no footnote."""
    reader = _Reader(wanted=(), in_sequence=False)
    for line in lines:
        if reader.start(line) or reader.footnotes:
            reader.add(line, sheet)
    return [footnote for footnote in reader.footnotes if footnote.marker]


def footnotes_after(table: Table, pages: Iterable[tuple[Sheet, Sequence[Line]]]) -> list[Footnote]:
    """`pages` has the lines under the table, then those of each later page, up to the next table."""
    # A cell may hold only the capital that its footnote starts with.
    reader = _Reader(markers_in(table) | {cell.text for cell in table.cells if re.fullmatch("[A-WYZ]", cell.text)})
    for turned, (sheet, lines) in enumerate(pages):
        lines = [line for line in lines if not _SIGNPOST.match(line.text)]
        if turned:
            while lines and _repeats_title(lines[0], table) and not reader.start(lines[0]):
                del lines[0]
            if not reader.goes_on(lines):
                break
        if not reader.read(lines, sheet, None if turned else table.places[0].box):
            break
    return reader.footnotes


@dataclass
class _Reader:
    wanted: Collection[str]
    in_sequence: bool = True
    footnotes: list[Footnote] = field(default_factory=list)
    margin: float = 0
    size: float = 0

    def read(self, lines: Sequence[Line], sheet: Sheet, table: Box | None) -> bool:
        """Take lines until something else begins. Returns whether the foot of the page came first."""
        for index, line in enumerate(lines):
            if self._is_heading(line):
                return False
            if index:
                apart = line.base - lines[index - 1].base > 1.9 * line.size
            else:
                apart = table is not None and line.box.top - table.bottom > 2.5 * line.size
            if apart and not self.start(line):
                if not self._owes(lines[index:]):
                    return line.box.y > (1 - MARGIN) * sheet.page.frame.page.height
                self._open("", prose(line), line, sheet)
            else:
                self.add(line, sheet)
        return True

    def goes_on(self, lines: Sequence[Line]) -> bool:
        """Whether a new page starts with more of these footnotes."""
        if not lines:
            return False
        unfinished = self.footnotes and lines[0].text[0].islower() and not self.footnotes[-1].text.endswith(".")
        return bool(unfinished or _GENERAL.match(lines[0].text) or self._owes(lines))

    def add(self, line: Line, sheet: Sheet) -> None:
        if start := self.start(line):
            self._open(*start, line, sheet)
        elif not self.footnotes:
            self._open("", prose(line), line, sheet)
        else:
            last = self.footnotes[-1]
            last.text = continued(last.text) + prose(line)
            if last.place.box and last.place.page == sheet.page.number:
                last.place = sheet.place(Box.around([last.place.box, line.box]))

    def start(self, line: Line) -> tuple[str, str] | None:
        """The marker and first words, if a footnote begins on this line."""
        first, raised = next(line.runs())
        text = prose(line)
        small = line.letters[0].size < 0.85 * line.size
        if (raised or small) and (marker := re.fullmatch(rf"[(\[]?({MARKER})[.)\]]?", first.strip())):
            return marker[1], text[len(first) :].lstrip(" .:=")
        if _GENERAL.match(text):
            return "", text
        if dagger := _DAGGER.match(text):
            return dagger["marker"], dagger["text"]
        if (legend := _LEGEND.match(line.text)) and not re.search(r";.*=", text):
            return (legend["marker"], legend["text"]) if legend["marker"] else (legend["mark"], text)
        if (typed := _TYPED.match(text)) and self._is_marker(typed, line):
            return typed["marker"], typed["text"]
        return None

    def _is_marker(self, typed: re.Match[str], line: Line) -> bool:
        """Tells "a  Fasting" from a wrapped line that begins "a fasting" or "2 hours"."""
        marker, seen = typed["marker"], self._seen()
        if marker in seen or (seen and line.box.left > self.margin + 0.8 * line.size):
            return False
        tabbed = len(line.phrases(0.5)[0].letters) <= len(marker) + 2 and len(line.phrases(0.5)) > 1
        if not self.in_sequence:
            return marker.islower() and (tabbed or bool(typed["stop"]))
        expected = marker in self.wanted or marker == (_successor(seen[-1]) if seen else "a")
        return expected and (tabbed or bool(typed["stop"]) or not typed["text"][0].islower())

    def _owes(self, lines: Sequence[Line]) -> bool:
        """Whether a footnote that the table refers to, or the next in order, is about to come."""
        seen = self._seen()
        owed = {*self.wanted, *map(_successor, seen[-1:])} - set(seen)
        return any((start := self.start(line)) and start[0] in owed for line in lines[:14])

    def _is_heading(self, line: Line) -> bool:
        if CAPTION.match(line.text) or NUMBERED_HEADING.match(line.text):
            return line.bold or (line.size > self.size + 0.5 and not self.start(line))
        return bool(self.size) and line.size > self.size + 1.5 and (line.bold or not self.start(line))

    def _seen(self) -> list[str]:
        return [footnote.marker for footnote in self.footnotes if footnote.marker]

    def _open(self, marker: str, text: str, line: Line, sheet: Sheet) -> None:
        self.footnotes.append(Footnote(marker=marker, text=text, place=sheet.place(line.box)))
        self.size = max(self.size, line.size)
        if marker:
            self.margin = line.box.left


def _successor(marker: str) -> str:
    if marker.isdigit():
        return str(int(marker) + 1)
    return "aa" if marker == "z" else chr(ord(marker[0]) + 1) * len(marker)


def _repeats_title(line: Line, table: Table) -> bool:
    text = CONTINUED.sub("", line.text).strip()
    heads_notes = line.bold and (TITLE.search(text) or "footnote" in text.lower())
    return bool(text in table.title or (line.bold and CONTINUED.search(line.text)) or heads_notes)
