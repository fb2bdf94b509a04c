"""The rules that an unruled table would have, inferred from how its text lines up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from services.protocols.pdf.geometry import Box
from services.protocols.pdf.lines import Line
from services.protocols.soa.rows import divider, is_tight, row_breaks

_GAP = 0.42  # In font sizes: a little more than a space, since headers are crowded.


@dataclass
class Alignment:
    header: list[Line]
    rotated: list[Box]
    """Header cells that are set on end."""
    body: list[Line]
    marks: list[Box]
    dividers: list[Box]

    def rules(self) -> list[Box]:
        return [*self._header_rules(), *self._body_rules()]

    @cached_property
    def _xs(self) -> list[float]:
        """Marks make the columns. The header, from its last line up, widens them and adds those with no marks."""
        columns = _side_by_side(self.marks)
        starts = [_phrases(line)[0] for line in self.body]
        labels_end = max((box.right for box in starts if box.right < columns[0].left), default=0)
        for box in (*self.rotated, *(box for line in reversed(self.header) for box in _phrases(line))):
            under = [column for column in columns if _overlap(box, column)]
            centred = len(under) == 1 and min(abs(box.x - under[0].x), abs(box.left - under[0].left)) < 4
            if box.left > labels_end and (centred or not (under or self._heads_others(box, columns))):
                columns = _side_by_side([*columns, box])
        phrases = [box for line in self.body for box in _phrases(line)]
        inner = [_gutter(before.right, after.left, phrases) for before, after in pairwise(columns)]
        first = _gutter(max(labels_end, columns[0].left - 40), columns[0].left, phrases)
        outline = Box.around([*phrases, *columns, *(line.box for line in self.header)])
        return [min(outline.left, first - 8) - 2, first, *inner, outline.right + 2]

    @staticmethod
    def _heads_others(box: Box, columns: list[Box]) -> bool:
        """Whether it stands midway between two columns that have headers of their own under it."""
        return any(
            abs((before.x + after.x) / 2 - box.x) < 0.25 * (after.x - before.x)
            and box.bottom < min(before.top, after.top)
            for before, after in pairwise(columns)
        )

    def _header_rows(self) -> list[list[Box]]:
        rows: list[list[Box]] = []
        ruled = any(divider(*pair, self.dividers) for pair in pairwise(self.header))
        for above, line in zip([None, *self.header], self.header, strict=False):
            boxes = _phrases(line)
            if not above or divider(above, line, self.dividers):
                rows.append(boxes)
                continue
            both_captioned = all(min(row).right < self._xs[1] for row in (boxes, rows[-1]))
            both_full = min(len(boxes), len(rows[-1])) > 2
            if (ruled or is_tight(above, line)) and not (both_captioned and both_full):
                rows[-1] += boxes
            else:
                rows.append(boxes)
        if not self.rotated:
            return rows
        span = Box.around(self.rotated)
        beside = [row for row in rows if span.top < Box.around(row).bottom and Box.around(row).top < span.bottom]
        rows = [row for row in rows if row not in beside] + [self.rotated + [box for row in beside for box in row]]
        return sorted(rows, key=lambda row: Box.around(row).top)

    def _header_rules(self) -> Iterator[Box]:
        if not (rows := self._header_rows()):
            return
        bands = [Box.around(row) for row in rows]
        between = ((above.bottom + below.top) / 2 for above, below in pairwise(bands))
        ys = [bands[0].top - 1, *between, self.body[0].box.top - 1.5]
        fullest = max(range(len(rows)), key=lambda index: (len(_side_by_side(rows[index])), -index))
        for index, (row, (top, bottom)) in enumerate(zip(rows, pairwise(ys), strict=True)):
            yield from self._row_rules([*row, *self._spans(row, bottom)] if index < fullest else row, top, bottom)

    def _body_rules(self) -> Iterator[Box]:
        body = self.body
        across = [rule for rule in self.dividers if rule.left < self._xs[1] < rule.right - 10]
        for top, bottom in pairwise([body[0].box.top - 1.5, *row_breaks(body, across), body[-1].base + 3]):
            yield from self._row_rules(
                [box for line in body if top < line.box.y < bottom for box in _phrases(line)], top, bottom
            )

    def _row_rules(self, texts: Sequence[Box], top: float, bottom: float) -> Iterator[Box]:
        """The rule over a row, and the walls in it that cut no text."""
        yield Box(self._xs[0], top, self._xs[-1], top)
        yield from (Box(x, top, x, bottom) for x in self._xs if not _cuts(x, texts))

    def _spans(self, row: list[Box], bottom: float) -> Iterator[Box]:
        """A heading over several visits covers the rule under it, or else as many columns as keep it centred."""
        xs = self._xs
        headings = [box for box in _side_by_side(row) if box.x > xs[1]]
        own_rules = [
            rule
            for rule in self.dividers
            if abs(rule.y - bottom) < 6 and rule.left > xs[1] - 12 and sum(_overlap(rule, h) for h in headings) == 1
        ]
        start = xs[1]
        for box, limit in zip(headings, [*(box.left for box in headings[1:]), xs[-1]], strict=False):
            if rule := next((rule for rule in own_rules if _overlap(rule, box)), None):
                left, right = (min(xs, key=lambda x: abs(x - end)) for end in (rule.left, rule.right))
            else:
                lefts = [x for x in xs if start <= x <= box.left + 2] or [start]
                rights = [x for x in xs if box.right - 2 <= x <= limit + 2] or [box.right]
                pairs = [(left, right) for left in lefts for right in rights]
                left, right = min(pairs, key=lambda pair: (max(abs(sum(pair) / 2 - box.x), 6), pair[0] - pair[1]))
            yield box._replace(left=left, right=right)
            start = right


def _phrases(line: Line) -> list[Box]:
    return [phrase.box for phrase in line.phrases(_GAP)]


def _gutter(left: float, right: float, texts: Sequence[Box]) -> float:
    """The place between two columns that cuts least text, as near the middle as can be."""
    middle = (left + right) / 2
    edges = [x for box in texts for x in (box.left - 0.5, box.right + 0.5) if left < x < right]
    return min([middle, *edges], key=lambda x: (_cuts(x, texts), abs(x - middle)))


def _cuts(x: float, texts: Sequence[Box]) -> int:
    return sum(box.left + 1 < x < box.right - 1 for box in texts)


def _side_by_side(boxes: Sequence[Box]) -> list[Box]:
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
