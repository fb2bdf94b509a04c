"""Each character of a page, with its position."""

import ctypes
import math
import re
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from services.protocols.pdf.geometry import Box, Frame
from services.protocols.pdf.text import STRUCK, direction, font_name, read_signs

_BOLD = re.compile(r"bold|black|heavy|demi", re.IGNORECASE)
_WATERMARK_SIZE = 36


class Letter(NamedTuple):
    """`start`, `end` and `base` are measured along and across the way it runs, so rotated text reads like any other."""

    text: str
    box: Box
    size: float
    direction: int
    start: float
    end: float
    base: float
    bold: bool
    after_space: bool


class _Style(NamedTuple):
    size: float
    direction: int
    bold: bool


def read_letters(layer: pdfium.PdfTextPage, frame: Frame) -> list[Letter]:
    """Leaves out spaces, and the slanted or huge text of watermarks."""
    signs = read_signs(layer)
    handle = layer.raw
    x, y, loose = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    styles: dict[bytes, _Style | None] = {}
    letters = []
    for index, sign in enumerate(signs):
        if sign.isspace() or sign == STRUCK:
            continue
        drawn_by = bytes(raw.FPDFText_GetTextObject(handle, index))
        if drawn_by not in styles:
            styles[drawn_by] = _style(layer, index, frame)
        if not (style := styles[drawn_by]):
            continue
        size, way, bold = style
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetLooseCharBox(handle, index, loose)
        raw.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
        room = frame.box(loose.left, loose.bottom, loose.right, loose.top)
        ink = frame.box(left.value, bottom.value, right.value, top.value)
        box, start, end, base = _measure(way, frame.point(x.value, y.value), room, size)
        if sign.isalnum() and base - _foot(way, ink) > 0.13 * size:
            base, size = base - 0.35 * size, 0.65 * size  # The font's own superscript, set on the line at full size.
        spaced = "".join(signs[max(index - 3, 0) : index]).removesuffix("\r\n").endswith(" ")
        letters.append(Letter(sign, box, size, way, start, end, base, bold, spaced))
    return letters


def _style(layer: pdfium.PdfTextPage, index: int, frame: Frame) -> _Style | None:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    angle = (direction(matrix) - frame.turn) % 360
    size = abs(raw.FPDFText_GetFontSize(layer, index)) * math.hypot(matrix.c, matrix.d)
    if 5 < angle % 90 < 85 or not 1 < size < _WATERMARK_SIZE:
        return None
    return _Style(size, round(angle / 90) % 4 * 90, bool(_BOLD.search(font_name(layer, index))))


def _foot(way: int, ink: Box) -> float:
    return (ink.bottom, ink.right, -ink.top, -ink.left)[way // 90]


def _measure(way: int, origin: tuple[float, float], loose: Box, size: float) -> tuple[Box, float, float, float]:
    # Fonts claim very different heights, so the box is built from the baseline.
    x, y = origin
    up, down = 0.72 * size, 0.1 * size
    if way == 0:
        return Box(x, y - up, loose.right, y + down), x, loose.right, y
    if way == 90:
        return Box(x - up, loose.top, x + down, y), -y, -loose.top, x
    if way == 180:
        return Box(loose.left, y - down, x, y + up), -x, -loose.left, -y
    return Box(x - down, y, x + up, loose.bottom), y, loose.bottom, -x
