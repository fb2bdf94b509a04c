"""Each character of a page, with its position."""

import ctypes
import math
import re
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from services.protocols.pdf.geometry import Box, Frame
from services.protocols.pdf.text import direction, font_name, read_signs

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


def read_letters(layer: pdfium.PdfTextPage, frame: Frame) -> list[Letter]:
    """Leaves out spaces, and the slanted or huge text of watermarks."""
    signs = read_signs(layer)
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    letters = []
    for index, sign in enumerate(signs):
        if sign.isspace():
            continue
        raw.FPDFText_GetMatrix(layer, index, matrix)
        angle = (direction(matrix) - frame.turn) % 360
        size = abs(raw.FPDFText_GetFontSize(layer, index)) * math.hypot(matrix.c, matrix.d)
        if 5 < angle % 90 < 85 or not 1 < size < _WATERMARK_SIZE:
            continue
        raw.FPDFText_GetCharOrigin(layer, index, x, y)
        way = round(angle / 90) % 4 * 90
        loose = frame.box(*layer.get_charbox(index, loose=True))
        box, start, end, base = _measure(way, frame.point(x.value, y.value), loose, size)
        if sign.isalnum() and base - _foot(way, frame.box(*layer.get_charbox(index))) > 0.13 * size:
            base, size = base - 0.35 * size, 0.65 * size  # The font's own superscript, set on the line at full size.
        bold = bool(_BOLD.search(font_name(layer, index)))
        letters.append(Letter(sign, box, size, way, start, end, base, bold, index > 0 and signs[index - 1] == " "))
    return letters


def _foot(way: int, ink: Box) -> float:
    return {0: ink.bottom, 90: ink.right, 180: -ink.top, 270: -ink.left}[way]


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
