"""An open PDF."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL.Image import Image

from services.errors import PipelineError
from services.protocols.pdf.geometry import Box, Frame
from services.protocols.pdf.letters import Letter, read_letters
from services.protocols.pdf.numbering import printed_numbers
from services.protocols.pdf.shapes import Shapes, placed, read_shapes
from services.protocols.pdf.text import is_recognised, read_signs, read_text, reading_turn, struck_text

MAX_MEGABYTES = 200
MAX_PAGES = 2000
MAX_PIXELS = 40_000_000
_STAMPED = 10
MARGIN = 0.2  # The share of the height, at the top and at the bottom, where headers and footers stand.


@dataclass(frozen=True)
class Page:
    number: int
    """In the PDF, from 1."""
    printed: str | None
    text: str
    margins: str
    """The text at the top and bottom, where the header and footer are."""
    unread: bool
    """Its content is a picture or has no usable text layer, so `text` does not tell what it says."""
    recognised: bool
    """Its text comes from OCR, which loses the rules of a table and many of its marks."""
    struck: str
    """What is struck out, and so is not in `text` or among the letters. A stamp that many pages have is left out."""
    frame: Frame


class Pdf:
    """Use `open_pdf`. PDFium is not thread-safe: only `pages` may be shared between threads."""

    def __init__(self, document: pdfium.PdfDocument) -> None:
        self._document = document
        pages = [self._read_page(number) for number in range(1, len(document) + 1)]
        numbers = printed_numbers([page.margins for page in pages])
        struck = Counter(page.struck for page in pages)
        self.pages = [
            replace(page, printed=printed, struck=page.struck if struck[page.struck] < _STAMPED else "")
            for page, printed in zip(pages, numbers, strict=True)
        ]

    def page(self, number: int) -> Page:
        return self.pages[number - 1]

    def letters(self, number: int) -> list[Letter]:
        with closing(self._document[number - 1]) as page:
            return read_letters(page.get_textpage(), self.page(number).frame)

    def shapes(self, number: int) -> Shapes:
        with closing(self._document[number - 1]) as page:
            return read_shapes(page, self.page(number).frame)

    def image(self, number: int, dpi: float = 150, box: Box | None = None) -> Image:
        """The upright page, or the part of it in `box`. `dpi` is lowered where it would pass MAX_PIXELS."""
        frame = self.page(number).frame
        whole = frame.page
        box = box or whole
        scale = min(dpi / 72, math.sqrt(MAX_PIXELS / (box.width * box.height)))
        cuts = (box.left, whole.bottom - box.bottom, whole.right - box.right, box.top)
        with closing(self._document[number - 1]) as page:
            turn = (frame.turn - page.get_rotation()) % 360
            image: Image = page.render(scale, rotation=turn, crop=[max(cut, 0) for cut in cuts]).to_pil()
            return image.convert("RGB")

    def _read_page(self, number: int) -> Page:
        with closing(self._document[number - 1]) as page:
            layer = page.get_textpage()
            signs = read_signs(layer)
            text = read_text(layer, signs)
            unread = _is_unread(page, text)
            turn = None if unread else reading_turn(layer, layer.get_text_range())
            frame = Frame(page.get_bbox(), page.get_rotation() if turn is None else turn)
            margins = _margins(layer, frame, page.get_rotation())
            return Page(number, None, text, margins, unread, is_recognised(layer), struck_text(layer, signs), frame)


@contextmanager
def open_pdf(path: Path) -> Iterator[Pdf]:
    """Open a PDF and read the text of every page, or raise a PipelineError that says what is wrong with it."""
    try:
        if (megabytes := path.stat().st_size / 1e6) > MAX_MEGABYTES:
            raise PipelineError(
                f"{path} is {megabytes:,.0f} MB, and the limit is {MAX_MEGABYTES} MB. Save it without its attachments."
            )
        content = path.read_bytes()
    except OSError as error:
        raise PipelineError(f"Cannot read {path}: {error.strerror}.") from error
    if b"%PDF-" not in content[:1024]:
        raise PipelineError(f"{path} is not a PDF. Save or export it as one.")
    try:
        with closing(pdfium.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise PipelineError(
                    f"{path} has {len(document):,} pages, and the limit is {MAX_PAGES:,}. Save the protocol alone."
                )
            yield Pdf(document)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise PipelineError(f"{path} is encrypted. Open it with its password and save a copy with none.") from error
        raise PipelineError(f"{path} is damaged or incomplete. Download or export it again.") from error


def _margins(layer: pdfium.PdfTextPage, frame: Frame, rotation: int) -> str:
    # A sideways table may keep the header and footer of the portrait pages around it.
    left, bottom, right, top = frame.crop
    across, down = MARGIN * (right - left), MARGIN * (top - bottom)
    bands = []
    if frame.turn % 180 == 0 or rotation % 180 == 0:
        bands += [(left, top - down, right, top), (left, bottom, right, bottom + down)]
    if frame.turn % 180 or rotation % 180:
        bands += [(left, bottom, left + across, top), (right - across, bottom, right, top)]
    return "\n".join(layer.get_text_bounded(*band) for band in bands).replace("\r", "")


def _is_unread(page: pdfium.PdfPage, text: str) -> bool:
    if len(re.findall(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]", text)) > 0.2 * len(text):
        return True  # A font with no map to Unicode.
    if len(text) > 800:
        return False
    width, height = page.get_size()
    pictured, curves = 0.0, 0
    for item in page.get_objects():
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            bounds = placed(item).on_rect(0, 0, 1, 1)
            pictured += (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])
        elif item.type == raw.FPDF_PAGEOBJ_PATH and (segments := raw.FPDFPath_CountSegments(item)) > 8:
            curves += segments
    return bool(pictured > 0.15 * width * height or curves > 3000)  # Letters can be drawn as outlines.
