"""The pages of a protocol as the schedule reader sees them. Each part is read when it is first asked for."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from services.protocols.pdf.document import MARGIN, Page, Pdf
from services.protocols.pdf.geometry import Box
from services.protocols.pdf.letters import Letter
from services.protocols.pdf.lines import Line, read_lines
from services.protocols.pdf.shapes import Shapes
from services.protocols.soa.schedule import Place
from services.protocols.soa.words import CAPTION


@dataclass
class Sheet:
    pdf: Pdf
    page: Page
    running_words: set[str]

    @cached_property
    def letters(self) -> list[Letter]:
        return self.pdf.letters(self.page.number)

    @cached_property
    def shapes(self) -> Shapes:
        return self.pdf.shapes(self.page.number)

    @cached_property
    def lines(self) -> list[Line]:
        """The upright lines from the top, without the running header and footer."""
        lines = read_lines(letter for letter in self.letters if letter.direction == 0)
        height = self.page.frame.page.height
        while lines and lines[0].box.y < MARGIN * height and self._is_running(lines[0]):
            del lines[0]
        while lines and lines[-1].box.y > (1 - MARGIN) * height and self._is_running(lines[-1]):
            del lines[-1]
        return lines

    def forget(self) -> None:
        """Free what was read, which takes a megabyte a page."""
        for name in ("letters", "shapes", "lines"):
            vars(self).pop(name, None)

    def lines_above(self, box: Box) -> list[Line]:
        return [line for line in self.lines if line.box.y < box.top]

    def place(self, box: Box | None = None) -> Place:
        rounded = Box(*(round(side, 1) for side in box)) if box else None
        return Place(page=self.page.number, printed_page=self.page.printed, box=rounded)

    def _is_running(self, line: Line) -> bool:
        if CAPTION.match(line.text):
            return False
        words = _words(line.text)
        return words <= self.running_words if words else len(line.phrases()) < 3


def read_sheets(pdf: Pdf) -> list[Sheet]:
    counts = Counter(word for page in pdf.pages for word in _words(page.margins))
    running = {word for word, count in counts.items() if count >= max(2, 0.4 * len(pdf.pages))}
    return [Sheet(pdf, page, running | {"page", "of"}) for page in pdf.pages]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))
