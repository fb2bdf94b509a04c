"""Lines that change what letters mean: those that strike them out, and those that make ≥ of >."""

import ctypes
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_UNDERLINED = {">": "≥", "<": "≤", "+": "±"}


class Stroke(NamedTuple):
    """`axis` is 0 for one that runs along the page's x, and 1 for its y. `at` is its place on the other."""

    axis: int
    start: float
    end: float
    at: float

    def point(self, along: float) -> tuple[float, float]:
        return (self.at, along) if self.axis else (along, self.at)


def read_strokes(page: pdfium.PdfPage) -> Iterator[Stroke]:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    handle = page.raw
    for index in range(raw.FPDFPage_CountObjects(handle)):
        item = raw.FPDFPage_GetObject(handle, index)
        if raw.FPDFPageObj_GetType(item) == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPageObj_GetBounds(item, left, bottom, right, top)
            sides = (left.value, right.value), (bottom.value, top.value)
            axis = int(top.value - bottom.value > right.value - left.value)
            (start, end), (low, high) = sides[axis], sides[1 - axis]
            if (thickness := high - low) < 2.5 and end - start - thickness > 2:
                yield Stroke(axis, start + thickness / 2, end - thickness / 2, (low + high) / 2)


def underlined(layer: pdfium.PdfTextPage, text: str, strokes: Sequence[Stroke]) -> dict[int, str]:
    """Authors type ≥, ≤ and ± as an underlined >, < and +."""
    short = [stroke for stroke in strokes if stroke.end - stroke.start < 12]
    signs = {}
    for index in (index for index, sign in enumerate(text) if sign in _UNDERLINED) if short else ():
        left, bottom, right, top = layer.get_charbox(index, loose=True)
        for stroke in short:
            x, y = stroke.point((stroke.start + stroke.end) / 2)
            if (
                left < x < right
                and bottom - 1 < y < top
                and stroke.end - stroke.start < max(right - left, top - bottom)
            ):
                signs[index] = _UNDERLINED[text[index]]
    return signs


def struck_out(layer: pdfium.PdfTextPage, text: str, strokes: Sequence[Stroke]) -> Iterator[int]:
    """The characters that a line runs through from its start to its end, unlike a rule or an arrow."""
    for stroke in strokes:
        reach = (0, 4) if stroke.axis else (4, 0)
        first = raw.FPDFText_GetCharIndexAtPos(layer.raw, *stroke.point(stroke.start + 1), *reach)
        last = raw.FPDFText_GetCharIndexAtPos(layer.raw, *stroke.point(stroke.end - 1), *reach) if first >= 0 else -1
        if last >= 0 and abs(last - first) < 300:
            boxes = {index: layer.get_charbox(index) for index in range(min(first, last), max(first, last) + 1)}
            words = [box for index, box in boxes.items() if text[index].isalnum()]
            if words and _runs_through(stroke, words):
                yield from (index for index, box in boxes.items() if abs(box[1 - stroke.axis] - stroke.at) < 10)


def _runs_through(stroke: Stroke, boxes: Sequence[tuple[float, float, float, float]]) -> bool:
    across = [(box[1 - stroke.axis], box[3 - stroke.axis]) for box in boxes]
    middles = sum(abs(stroke.at - (low + high) / 2) < 0.3 * (high - low) for low, high in across)
    inked = sum(box[2 + stroke.axis] - box[stroke.axis] for box in boxes)
    return middles > 0.6 * len(boxes) and inked > 0.3 * (stroke.end - stroke.start)
