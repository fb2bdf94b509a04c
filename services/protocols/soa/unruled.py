"""Grids with few rules or none, found from their marks outwards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from services.protocols.pdf.geometry import Box
from services.protocols.pdf.lines import Line, read_lines
from services.protocols.pdf.shapes import WHITE
from services.protocols.soa.alignment import Alignment
from services.protocols.soa.grid import Grid, build_grid, merge_rules
from services.protocols.soa.rows import is_tight, marks_in, reads_on
from services.protocols.soa.sheet import Sheet
from services.protocols.soa.words import CAPTION, TITLE


def unruled_grids(sheet: Sheet, taken: Sequence[Box]) -> Iterator[Grid]:
    """The grids outside the boxes in `taken`."""
    lines = [line for line in sheet.lines if not any(box.holds(line.box) for box in taken)]
    for first, last in _bodies(lines):
        marks = [mark for line in lines[first : last + 1] for mark in _row_marks(line)]
        if len(marks) < 2:
            continue
        edge = min(mark.left for mark in marks)
        dividers = _dividers(sheet, edge)
        header = _header(lines[:first], lines[first], edge)
        body = lines[first : last + 1] + _tail(lines[last:], edge, dividers)
        rotated = _rotated_header(sheet, header, body[0])
        # Above the first marks there may be a section heading, or the start of their own label.
        while header and _is_label_only(header[-1], edge) and all(box.bottom < header[-1].box.top for box in rotated):
            body.insert(0, header.pop())
        rules = Alignment(header, rotated, body, marks, dividers).rules()
        if grid := build_grid(rules, sheet.letters, sheet.shapes):
            yield replace(grid, inferred=True)


def _row_marks(line: Line) -> list[Box]:
    """A sign that has words to its right and none to its left is a bullet."""
    marks, phrases = marks_in(line), line.phrases()
    return marks[1:] if marks and marks[0] == phrases[0].box and len(marks) == 1 < len(phrases) else marks


def _bodies(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """The first and last line of each run of rows with marks."""
    marked = [index for index, line in enumerate(lines) if _row_marks(line)]
    if not marked:
        return
    edge = min(mark.left for index in marked for mark in _row_marks(lines[index]))
    first = marked[0]
    for before, index in pairwise(marked):
        if any(_is_caption(line) or (_is_prose(line, edge) and not line.bold) for line in lines[before + 1 : index]):
            yield first, before
            first = index
    yield first, marked[-1]


def _header(above: Sequence[Line], below: Line, edge: float) -> list[Line]:
    header: list[Line] = []
    for line in reversed(above):
        if _is_caption(line) or _is_prose(line, edge) or below.base - line.base > 7 * line.size:
            break
        header.insert(0, line)
        below = line
    while len(header) > 1 and _is_label_only(header[0], edge) and not is_tight(header[0], header[1]):
        del header[0]
    return header


def _tail(lines: Sequence[Line], edge: float, dividers: Sequence[Box]) -> list[Line]:
    """After the last marks: the rest of that row's label, and rows that have words in place of marks."""
    tail = []
    width = max((rule.width for rule in dividers if rule.y < lines[0].base), default=0)
    closing = max((rule.y for rule in dividers if abs(rule.width - width) < 5), default=0)
    for above, line in pairwise(lines):
        if _is_prose(line, edge) or _is_caption(line):
            break
        wraps = is_tight(above, line) and reads_on(above, line)
        near = line.base - above.base < 3 * line.size and line.size > 0.95 * lines[0].size
        if not (line.base < closing or (near and (wraps or not _is_label_only(line, edge)))):
            break
        tail.append(line)
    return tail


def _rotated_header(sheet: Sheet, header: Sequence[Line], body: Line) -> list[Box]:
    lines = read_lines(letter for letter in sheet.letters if letter.direction and letter.box.bottom < body.box.top)
    top = (header[0] if header else body).box.top - 3 * body.size
    boxes = (phrase.box for line in lines for phrase in line.phrases())
    return [box for box in boxes if box.bottom > top and box.left > body.box.left]


def _dividers(sheet: Sheet, edge: float) -> list[Box]:
    """Level rules that reach the visit columns, and the edges of shading that runs across the table."""
    shaded = [box for box, colour in sheet.shapes.fills if colour != WHITE]
    edges = [box._replace(top=y, bottom=y) for box in shaded for y in (box.top, box.bottom)]
    rules = [rule for rule in merge_rules(sheet.shapes.rules) if rule.width > 20 and rule.right > edge]
    return rules + [band for band in merge_rules(edges) if band.left < edge - 60 and band.right > edge]


def _is_label_only(line: Line, edge: float) -> bool:
    return line.box.right < edge - line.size


def _is_prose(line: Line, edge: float) -> bool:
    """Whether it runs unbroken from among the labels into the visit columns."""
    first = line.phrases()[0].box
    return first.left < edge - 6 * line.size and first.right > edge + line.size


def _is_caption(line: Line) -> bool:
    return len(line.phrases()) < 3 and bool(CAPTION.match(line.text) or TITLE.search(line.text))
