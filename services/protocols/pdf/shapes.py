"""What is drawn on a page, sorted into rules, shading, arrows and small figures."""

import ctypes
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from services.protocols.pdf.geometry import Box, Frame

Point = tuple[float, float]
Colour = tuple[int, int, int]

THIN = 3.2  # A filled rectangle up to this thick is a rule.
_HAIR = 1.6  # And so is any filled shape up to this.
SMALL = 16  # A figure up to this size may be a mark or an arrowhead.
WHITE = (255, 255, 255)


class Fill(NamedTuple):
    box: Box
    colour: Colour


@dataclass
class Shapes:
    rules: list[Box] = field(default_factory=list)
    fills: list[Fill] = field(default_factory=list)
    arrows: list[Box] = field(default_factory=list)
    figures: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)


def read_shapes(page: pdfium.PdfPage, frame: Frame) -> Shapes:
    shapes = Shapes()
    rules: list[Fill] = []
    for item in page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE]):
        if item.type == raw.FPDF_PAGEOBJ_PATH:
            _add_path(item, frame, shapes, rules)
            continue
        box = frame.box(*placed(item).on_rect(0, 0, 1, 1))
        if min(box.width, box.height) <= THIN:
            rules.append(Fill(box, (0, 0, 0)))
        elif max(box.width, box.height) <= SMALL:
            shapes.figures.append(box)
        elif box.height <= SMALL and box.width > 4 * box.height:
            shapes.arrows.append(box)
        else:
            shapes.pictures.append(box)
    shapes.rules = _visible(rules, shapes.fills)
    _find_arrows(shapes)
    return shapes


def placed(item: pdfium.PdfObject) -> pdfium.PdfMatrix:
    """From the object's own coordinates to the page's, through the forms that it is nested in."""
    matrix = item.get_matrix()
    while item := item.container:
        matrix = matrix.multiply(item.get_matrix())
    return matrix


def _add_path(item: pdfium.PdfObject, frame: Frame, shapes: Shapes, rules: list[Fill]) -> None:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(item, filled, stroked)
    if not (filled.value or stroked.value):
        return
    if filled.value and not item.container and raw.FPDFPath_CountSegments(item) <= 5:
        # Word draws a table as thousands of these, and their bounds say all that there is to know.
        box = frame.box(*item.get_bounds())
        if min(box.width, box.height) <= _HAIR:
            rules.append(Fill(box, _colour(item, stroke=False)))
            return
    for points, curved in _outlines(item, frame):
        xs, ys = zip(*points, strict=True)
        box = Box(min(xs), min(ys), max(xs), max(ys))
        sides = [Box(min(a, c), min(b, d), max(a, c), max(b, d)) for (a, b), (c, d) in pairwise(points)]
        square = not curved and all(min(side.width, side.height) < 0.6 + 0.005 * side.width for side in sides)
        if filled.value and min(box.width, box.height) <= (THIN if square else _HAIR):
            rules.append(Fill(box, _colour(item, stroke=False)))
        elif not square:
            if max(box.width, box.height) <= SMALL:
                shapes.figures.append(box)
            elif box.height <= SMALL and box.width > 2 * box.height:
                shapes.arrows.append(box)
        else:
            if filled.value:
                shapes.fills.append(Fill(box, _colour(item, stroke=False)))
            if stroked.value:
                colour = _colour(item, stroke=True)
                rules.extend(Fill(side, colour) for side in sides)


def _outlines(item: pdfium.PdfObject, frame: Frame) -> Iterator[tuple[list[Point], bool]]:
    """Each subpath's points, and whether it has a curve."""
    a, b, c, d, e, f = placed(item).get()
    x, y = ctypes.c_float(), ctypes.c_float()
    points: list[Point] = []
    curved = False
    for index in range(raw.FPDFPath_CountSegments(item)):
        segment = raw.FPDFPath_GetPathSegment(item, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO:
            if len(points) > 1:
                yield points, curved
            points, curved = [], False
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(frame.point(a * x.value + c * y.value + e, b * x.value + d * y.value + f))
        curved |= kind == raw.FPDF_SEGMENT_BEZIERTO
    if len(points) > 1:
        yield points, curved


def _colour(item: pdfium.PdfObject, *, stroke: bool) -> Colour:
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(255)
    (raw.FPDFPageObj_GetStrokeColor if stroke else raw.FPDFPageObj_GetFillColor)(item, red, green, blue, alpha)
    return (red.value, green.value, blue.value) if alpha.value else WHITE


def _visible(rules: list[Fill], fills: list[Fill]) -> list[Box]:
    """Word pads its shading with thin strips of the same colour. Those are not rules."""
    lengths: Counter[Colour] = Counter()
    for box, colour in rules:
        lengths[colour] += round(box.width + box.height)
    inks = [colour for colour, _ in lengths.most_common() if colour != WHITE]
    shading = {fill.colour for fill in fills if sum(fill.colour) > 200} - set(inks[:1])
    hidden = shading | {WHITE} if inks else set()
    return [box for box, colour in rules if colour not in hidden and max(box.width, box.height) > 0.1]


def _find_arrows(shapes: Shapes) -> None:
    """A level rule that runs into the middle of a small figure is a shaft with its head."""
    heads: set[Box] = set()
    rules = []
    for rule in shapes.rules:
        own = [figure for figure in shapes.figures if _is_head(figure, rule)] if rule.width > 8 else []
        if own:
            shapes.arrows.append(Box.around([rule, *own]))
            heads.update(own)
        else:
            rules.append(rule)
    shapes.rules = rules
    shapes.figures = [figure for figure in shapes.figures if figure not in heads]


def _is_head(figure: Box, shaft: Box) -> bool:
    reach = figure.grown(1)
    return reach.top <= shaft.y <= reach.bottom and any(
        reach.left <= end <= reach.right for end in (shaft.left, shaft.right)
    )
