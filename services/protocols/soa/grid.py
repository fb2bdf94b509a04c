"""A table's cells and their contents, before any meaning is given to them."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pdfplumber import table as finder

from services.protocols.pdf.geometry import Box
from services.protocols.pdf.letters import Letter
from services.protocols.pdf.lines import Line, read_lines
from services.protocols.pdf.shapes import WHITE, Colour, Shapes
from services.protocols.soa.label import Label, read_label
from services.protocols.soa.words import is_mark

SNAP = 3  # Rules nearer than this are one rule: a double border, or rows that do not quite line up.
REACH = 2  # A rule that stops this short of another still meets it.
_MAX_CELLS = 10_000  # More is a chart or graph paper, and the finder's time grows with the square.


@dataclass(eq=False)
class Region:
    """One printed cell, which may be merged over several rows and columns."""

    box: Box
    letters: list[Letter] = field(default_factory=list)
    shade: Colour = WHITE
    figure: bool = False

    @cached_property
    def lines(self) -> list[Line]:
        return read_lines(self.letters)

    @cached_property
    def label(self) -> Label:
        return read_label(self.lines, self.box.width)

    @property
    def text(self) -> str:
        return self.label.text

    @property
    def marked(self) -> bool:
        return is_mark(self.text) or (self.figure and not self.letters)

    @property
    def bold(self) -> bool:
        return bool(self.lines) and self.lines[0].bold


@dataclass
class Grid:
    """`rows[r][c]` is the region between `xs[c]` and `xs[c + 1]`, so a merged region is listed several times."""

    xs: list[float]
    rows: list[list[Region]]
    arrows: list[Box]
    inferred: bool = False
    """Its rules are not printed."""

    @property
    def box(self) -> Box:
        return Box.around(region.box for region in self.regions())

    def regions(self) -> list[Region]:
        return distinct(region for row in self.rows for region in row)


def distinct(regions: Iterable[Region]) -> list[Region]:
    return list(dict.fromkeys(regions))


def written(regions: Iterable[Region]) -> list[Region]:
    return [region for region in distinct(regions) if region.text]


def merge_rules(rules: Iterable[Box]) -> list[Box]:
    """Join the pieces that rules are drawn in. Each rule that is returned has no thickness."""
    edges = finder.merge_edges([_edge(rule) for rule in rules], SNAP, SNAP, SNAP, SNAP)
    boxes = (Box(edge["x0"], edge["top"], edge["x1"], edge["bottom"]) for edge in edges)
    return [box for box in boxes if box.width + box.height > 2 * REACH]


def build_grid(rules: Sequence[Box], letters: Iterable[Letter], shapes: Shapes) -> Grid | None:
    """The grid that the rules make. Its outline is added, since tables are often open at a side or a page break."""
    edges = [_edge(rule) for rule in merge_rules([*rules, *_sides(Box.around(rules))])]
    if (
        sum(edge["orientation"] == "h" for edge in edges) * sum(edge["orientation"] == "v" for edge in edges)
        > _MAX_CELLS
    ):
        return None
    crossings = finder.edges_to_intersections(edges, REACH, REACH)
    boxes = [Box(*cell) for cell in finder.intersections_to_cells(crossings)]
    if len(boxes) < 3:
        return None
    xs = sorted({x for box in boxes for x in (box.left, box.right)})
    ys = sorted({y for box in boxes for y in (box.top, box.bottom)})
    rows = [[Region(Box(xs[c], ys[r], xs[c + 1], ys[r + 1])) for c in range(len(xs) - 1)] for r in range(len(ys) - 1)]
    for box in sorted(boxes, key=lambda box: -box.width * box.height):
        region = Region(box)
        first, last = xs.index(box.left), xs.index(box.right)
        for row in rows[ys.index(box.top) : ys.index(box.bottom)]:
            row[first:last] = [region] * (last - first)

    outline = Box(xs[0], ys[0], xs[-1], ys[-1])
    for letter in letters:
        if outline.holds(letter.box):
            rows[bisect(ys, letter.box.y) - 1][bisect(xs, letter.box.x) - 1].letters.append(letter)
    for figure in filter(outline.holds, shapes.figures):
        rows[bisect(ys, figure.y) - 1][bisect(xs, figure.x) - 1].figure = True
    for box, colour in shapes.fills:
        for row in rows[max(bisect(ys, box.top) - 1, 0) : bisect(ys, box.bottom)]:
            for region in row[max(bisect(xs, box.left) - 1, 0) : bisect(xs, box.right)]:
                if box.holds(region.box):
                    region.shade = colour
    return Grid(xs, rows, [arrow for arrow in shapes.arrows if outline.holds(arrow)])


def _sides(box: Box) -> Iterator[Box]:
    yield from (box._replace(bottom=box.top), box._replace(top=box.bottom))
    yield from (box._replace(right=box.left), box._replace(left=box.right))


def _edge(rule: Box) -> dict[str, float | str]:
    level = rule.width >= rule.height
    box = rule._replace(top=rule.y, bottom=rule.y) if level else rule._replace(left=rule.x, right=rule.x)
    return {
        "object_type": "line",
        "orientation": "h" if level else "v",
        "x0": box.left,
        "x1": box.right,
        "top": box.top,
        "bottom": box.bottom,
        "width": box.width,
        "height": box.height,
    }
