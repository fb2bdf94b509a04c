"""Grids with few rules or none. The missing rules are inferred from how the marks and the header line up."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from services.protocols.pdf.geometry import Box
from services.protocols.pdf.lines import Line, read_lines
from services.protocols.pdf.shapes import WHITE
from services.protocols.soa.grid import Grid, build_grid, merge_rules
from services.protocols.soa.label import read_label
from services.protocols.soa.sheet import Sheet
from services.protocols.soa.words import CAPTION, MARK, TITLE

LEADING = 1.3  # Lines of one paragraph are at most this many font sizes apart.


def unruled_grids(sheet: Sheet, taken: Sequence[Box]) -> Iterator[Grid]:
    """The grids outside the boxes in `taken`."""
    lines = [line for line in sheet.lines if not any(box.holds(line.box) for box in taken)]
    for first, last in _bodies(lines):
        marks = [mark for line in lines[first : last + 1] for mark in _row_marks(line)]
        if len(marks) < 3:
            continue
        edge = min(mark.left for mark in marks)
        dividers = _dividers(sheet, edge)
        header = _header(lines[:first], lines[first], edge)
        body = lines[first : last + 1] + _tail(lines[last:], edge)
        rotated = _rotated_header(sheet, header, body[0], edge)
        while header and _is_label_only(header[-1], edge) and all(box.bottom < header[-1].box.top for box in rotated):
            body.insert(0, header.pop())
        xs = _column_bounds(marks, header, rotated, body)
        rules = [*_header_rules(header, rotated, body[0], xs, dividers), *_body_rules(body, xs, dividers)]
        if grid := build_grid(rules, sheet.letters, sheet.shapes):
            yield grid


def marks_in(line: Line) -> list[Box]:
    return [phrase.box for phrase in line.phrases() if MARK.fullmatch(read_label([phrase]).text)]


def row_breaks(lines: Sequence[Line], dividers: Sequence[Box]) -> list[float]:
    """The heights at which a new row starts. A label may wrap, but a row has only one line of marks."""
    marked = [line for line in lines if marks_in(line)]
    pairs = list(pairwise(marked))
    ruled = bool(pairs) and all(_divider(*pair, dividers) for pair in pairs)
    spaced = not any(_is_tight(*pair) for pair in pairs)
    breaks = []
    has_marks = lines[0] in marked
    for above, line in pairwise(lines):
        wraps = _is_tight(above, line) and (spaced or _reads_on(above, line))
        divider = _divider(above, line, dividers)
        if divider or (has_marks and line in marked) or not (ruled or wraps):
            breaks.append(divider.y if divider else (above.box.bottom + line.box.top) / 2)
            has_marks = False
        has_marks |= line in marked
    return breaks


def _row_marks(line: Line) -> list[Box]:
    """A sign that has words to its right and none to its left is a bullet."""
    marks, phrases = marks_in(line), line.phrases()
    return marks[1:] if marks and marks[0] == phrases[0].box and len(marks) < len(phrases) else marks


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
    while len(header) > 1 and _is_label_only(header[0], edge) and not _is_tight(header[0], header[1]):
        del header[0]
    return header


def _tail(lines: Sequence[Line], edge: float) -> list[Line]:
    """After the last marks: the rest of that row's label, and rows that have words in place of marks."""
    tail = []
    for above, line in pairwise(lines):
        if _is_prose(line, edge) or line.base - above.base > 3 * line.size or line.size < 0.95 * lines[0].size:
            break
        if _is_label_only(line, edge) and not (_is_tight(above, line) and _reads_on(above, line)):
            break
        tail.append(line)
    return tail


def _rotated_header(sheet: Sheet, header: Sequence[Line], body: Line, edge: float) -> list[Box]:
    lines = read_lines(letter for letter in sheet.letters if letter.direction and letter.box.bottom < body.box.top)
    top = (header[0] if header else body).box.top - 3 * body.size
    boxes = (phrase.box for line in lines for phrase in line.phrases())
    return [box for box in boxes if box.bottom > top and box.right > edge - 3 * body.size]


def _column_bounds(marks: list[Box], header: list[Line], rotated: list[Box], body: list[Line]) -> list[float]:
    """Marks make the columns. The fullest header line widens them, and adds the columns that have no marks."""
    columns = _overlapping(marks)
    phrases = [phrase.box for line in body for phrase in line.phrases()]
    labels_end = max((box.right for box in phrases if box.right < columns[0].left and _starts(box, body)), default=0)
    fullest = max(([phrase.box for phrase in line.phrases()] for line in reversed(header)), key=len, default=[])
    for box in (*fullest, *rotated):
        if box.left > labels_end and sum(_overlap(box, column) for column in columns) <= 1:
            columns = _overlapping([*columns, box])
    outline = Box.around([*phrases, *columns, *(line.box for line in header)])
    inner = [(before.right + after.left) / 2 for before, after in pairwise(columns)]
    if inner:  # A notes column is set flush left under a short heading, and reaches further left than it.
        inner[-1] = min([inner[-1], *(box.left - 1 for box in phrases if columns[-2].right + 2 < box.left)])
    first = max(columns[0].left - 12, (labels_end + columns[0].left) / 2)
    return [min(outline.left, first - 8) - 2, first, *inner, outline.right + 2]


def _starts(box: Box, body: Sequence[Line]) -> bool:
    return any(box.left == line.box.left for line in body)


def _header_rules(
    header: list[Line], rotated: list[Box], body: Line, xs: list[float], dividers: list[Box]
) -> Iterator[Box]:
    rows: list[list[Box]] = []
    for above, line in zip([None, *header], header, strict=False):
        boxes = [phrase.box for phrase in line.phrases()]
        captions = sum(row[0].right < xs[1] for row in (boxes, sorted(rows[-1]))) if rows else 0
        if above and _is_tight(above, line) and captions < 2 and not _divider(above, line, dividers):
            rows[-1] += boxes
        else:
            rows.append(boxes)
    if rotated:
        span = Box.around(rotated)
        beside = [row for row in rows if span.top < Box.around(row).bottom and Box.around(row).top < span.bottom]
        rows = [row for row in rows if row not in beside] + [rotated + [box for row in beside for box in row]]
        rows.sort(key=lambda row: Box.around(row).top)
    if not rows:
        return
    bands = [Box.around(row) for row in rows]
    ys = [bands[0].top - 1, *((above.bottom + below.top) / 2 for above, below in pairwise(bands)), body.box.top - 1.5]
    fullest = max(range(len(rows)), key=lambda index: (len(_overlapping(rows[index])), -index))
    for index, (row, (top, bottom)) in enumerate(zip(rows, pairwise(ys), strict=True)):
        walls = _group_walls(row, xs, dividers, bottom) if index < fullest else _walls(row, xs)
        yield Box(xs[0], top, xs[-1], top)
        yield from (Box(x, top, x, bottom) for x in walls)


def _body_rules(body: list[Line], xs: list[float], dividers: list[Box]) -> Iterator[Box]:
    ys = [body[0].box.top - 1.5, *row_breaks(body, dividers), body[-1].box.bottom + 1.5]
    for top, bottom in pairwise(ys):
        boxes = [phrase.box for line in body if top < line.box.y < bottom for phrase in line.phrases()]
        yield Box(xs[0], top, xs[-1], top)
        yield from (Box(x, top, x, bottom) for x in _walls(boxes, xs))


def _walls(boxes: Sequence[Box], xs: Sequence[float]) -> list[float]:
    return [x for x in xs if not any(box.left + 1 < x < box.right - 1 for box in boxes)]


def _group_walls(boxes: list[Box], xs: list[float], dividers: list[Box], bottom: float) -> list[float]:
    """A heading over several visits covers the rule under it, or else as many columns as keep it centred."""
    groups = [box for box in _overlapping(boxes) if box.x > xs[1]]
    spans = []
    start = xs[1]
    for box, after in zip(groups, [*(box.left for box in groups[1:]), xs[-1]], strict=False):
        under = [rule for rule in dividers if abs(rule.y - bottom) < 6 and sum(_overlap(rule, g) for g in groups) == 1]
        if rule := next((rule for rule in under if _overlap(rule, box) and rule.left > xs[1] - 12), None):
            left, right = (min(xs, key=lambda x: abs(x - end)) for end in (rule.left, rule.right))
        else:
            lefts = [x for x in xs if start <= x <= box.left + 2] or [start]
            rights = [x for x in xs if box.right - 2 <= x <= after + 2] or [box.right]
            pairs = [(left, right) for left in lefts for right in rights]
            left, right = min(pairs, key=lambda pair: (max(abs(sum(pair) / 2 - box.x), 6), pair[0] - pair[1]))
        spans.append(box._replace(left=left, right=right))
        start = right
    return _walls([*boxes, *spans], xs)


def _dividers(sheet: Sheet, edge: float) -> list[Box]:
    """Level rules, and the edges of shading, that reach the visit columns."""
    shaded = [box for box, colour in sheet.shapes.fills if colour != WHITE]
    edges = [box._replace(top=y, bottom=y) for box in shaded for y in (box.top, box.bottom)]
    return [rule for rule in merge_rules([*sheet.shapes.rules, *edges]) if rule.width > 20 and rule.right > edge]


def _divider(above: Line, below: Line, dividers: Sequence[Box]) -> Box | None:
    return next((rule for rule in dividers if above.base < rule.y < below.box.y), None)


def _overlapping(boxes: Sequence[Box]) -> list[Box]:
    """The boxes from the left, with those that share a stretch of the page's width made one."""
    merged: list[Box] = []
    for box in sorted(boxes):
        if merged and box.left < merged[-1].right:
            merged[-1] = Box.around([merged[-1], box])
        else:
            merged.append(box)
    return merged


def _overlap(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right


def _is_tight(above: Line, below: Line) -> bool:
    return below.base - above.base <= LEADING * max(above.size, below.size)


def _reads_on(above: Line, below: Line) -> bool:
    side_by_side = below.base - above.base < 0.8 * above.size
    open_ended = re.search(r"(?:[,/&-]|\b(?:and|or|of|for|with))$", above.phrases()[0].text)
    return bool(side_by_side or open_ended or re.match(r"[a-z]{2}|\(", below.text))


def _is_label_only(line: Line, edge: float) -> bool:
    return line.box.right < edge - line.size


def _is_prose(line: Line, edge: float) -> bool:
    return any(p.box.left < edge - 6 * line.size and p.box.right > edge + line.size for p in line.phrases())


def _is_caption(line: Line) -> bool:
    return bool(CAPTION.match(line.text) or (TITLE.search(line.text) and len(line.phrases()) < 3))
