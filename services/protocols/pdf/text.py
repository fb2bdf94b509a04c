"""A page's text layer, with the signs restored that change what a number means."""

import ctypes
import math
import re
from collections import Counter

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from services.protocols.pdf.strokes import read_strokes, struck_out, underlined
from services.protocols.pdf.symbols import SUSPECT, decode

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# PDFium's stand-ins for a hyphen at the end of a line.
_HYPHENS = re.compile("[\ufffe\x02\xad]")
# PDFium may give a raised digit a line of its own.
_POWER = re.compile(r"(?<=\d)((?<=10)\r\n|)(\d{1,2})(?!\d)")
# In place of a character that is struck out.
STRUCK = "\x1a"


def read_text(layer: pdfium.PdfTextPage, signs: list[str]) -> str:
    signs = list(signs)
    for power in _POWER.finditer("".join(signs)):
        for index in range(*power.span(2)):
            if _is_raised(layer, index, power.start() - 1):
                signs[index] = signs[index].translate(SUPERSCRIPTS)  # Or 10⁹/L would read 109/L.
                signs[slice(*power.span(1))] = [""] * len(power[1])
    return "".join(signs).replace("\r\n", "\n").replace("\0", "").replace(STRUCK, "")


def read_signs(layer: pdfium.PdfTextPage) -> list[str]:
    """One string for each of PDFium's character indexes."""
    count = layer.count_chars()
    text = layer.get_text_range()
    if len(text) != count:
        codes = (raw.FPDFText_GetUnicode(layer, index) for index in range(count))
        text = "".join(chr(code) if code < 0xD800 or 0xDFFF < code < 0x110000 else "\ufffd" for code in codes)
    signs = list(_HYPHENS.sub("-", text).replace(STRUCK, "\ufffd"))
    for sign in SUSPECT.finditer(text):
        signs[sign.start()] = decode(sign[0], font_name(layer, sign.start()))
    strokes = list(read_strokes(layer.page))
    changed = underlined(layer, text, strokes) | dict.fromkeys(struck_out(layer, text, strokes), STRUCK)
    for index, meant in changed.items():
        signs[index] = meant
    return signs


def struck_text(layer: pdfium.PdfTextPage, signs: list[str]) -> str:
    return "".join(layer.get_text_range(index, 1) for index, sign in enumerate(signs) if sign == STRUCK).strip()


def is_recognised(layer: pdfium.PdfTextPage) -> bool:
    """Whether the text is the invisible layer that OCR lays over a scan."""
    count = layer.count_chars()
    items = filter(None, (raw.FPDFText_GetTextObject(layer, index) for index in range(0, count, count // 9 + 1)))
    hidden = [raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE for item in items]
    return sum(hidden) > len(hidden) / 2


def direction(matrix: raw.FS_MATRIX) -> int:
    """The way a character runs, in degrees anticlockwise."""
    return round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360


def reading_turn(layer: pdfium.PdfTextPage, text: str) -> int | None:
    """The clockwise turn that makes most words upright, or None for a page without any."""
    starts = [word.start() for word in re.finditer(r"\S+", text)]
    matrix = raw.FS_MATRIX()
    turns: Counter[int] = Counter()
    for index in starts[:: len(starts) // 60 + 1]:
        if raw.FPDFText_GetMatrix(layer, index, matrix):
            turns[round(direction(matrix) / 90) % 4 * 90] += 1
    return turns.most_common(1)[0][0] if turns else None


def font_name(layer: pdfium.PdfTextPage, index: int) -> str:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(layer, index, name, len(name), None)
    return name.value.decode("latin-1")


def _is_raised(layer: pdfium.PdfTextPage, index: int, base: int) -> bool:
    _, bottom, _, top = layer.get_charbox(index)
    _, base_bottom, _, base_top = layer.get_charbox(base)
    height = base_top - base_bottom
    return bool(top - bottom < 0.9 * height and base_bottom + 0.15 * height < bottom < base_top + 0.2 * height)
