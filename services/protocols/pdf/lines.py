"""Letters put together as lines and phrases, in the order they are seen and not the order they were drawn."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from services.protocols.pdf.geometry import Box
from services.protocols.pdf.letters import Letter


@dataclass
class Line:
    letters: list[Letter]
    size: float
    base: float

    @cached_property
    def box(self) -> Box:
        return Box.around(letter.box for letter in self.letters)

    @cached_property
    def text(self) -> str:
        return "".join(text for text, _ in self.runs())

    @property
    def bold(self) -> bool:
        return sum(letter.bold for letter in self.letters) > 0.7 * len(self.letters)

    def runs(self) -> Iterator[tuple[str, bool]]:
        """Stretches of text, each with whether it is a superscript."""
        spaces = [False, *(_is_space(*pair, self.size) for pair in pairwise(self.letters))]
        for raised, run in groupby(zip(self.letters, spaces, strict=True), lambda pair: self._is_raised(pair[0])):
            yield "".join(" " * space + letter.text for letter, space in run), raised

    def phrases(self, gap: float = 0.6) -> list["Line"]:
        """The parts between gaps wider than `gap` times the font size."""
        parts = [[self.letters[0]]]
        for before, letter in pairwise(self.letters):
            if letter.start - before.end > gap * self.size:
                parts.append([])
            parts[-1].append(letter)
        return [Line(part, self.size, self.base) for part in parts]

    def _is_raised(self, letter: Letter) -> bool:
        rise = (self.base - letter.base) / self.size
        return rise > (0.12 if letter.size < 0.92 * self.size else 0.22) and letter.text not in "•≤≥±"


def read_lines(letters: Iterable[Letter]) -> list[Line]:
    """Upright lines from the top, then rotated ones."""
    stretches: dict[tuple[int, float, float], list[Letter]] = {}
    for letter in letters:
        stretches.setdefault((letter.direction, -round(letter.size, 1), -round(letter.base, 1)), []).append(letter)
    lines: list[Line] = []
    # The largest and lowest text founds the lines, and superscripts and subscripts join them.
    for _, stretch in sorted(stretches.items()):
        first = stretch[0]
        if near := [line for line in lines if _belongs(first, line)]:
            own = min(near, key=lambda line: (not _follows(first, line), abs(line.base - 0.2 * line.size - first.base)))
            own.letters.extend(stretch)
        else:
            lines.append(Line(list(stretch), first.size, first.base))
    for line in lines:
        line.letters.sort(key=lambda letter: letter.start)
        _settle_size(line)
    return sorted(lines, key=lambda line: (line.letters[0].direction, line.base))


def _belongs(letter: Letter, line: Line) -> bool:
    rise = (line.base - letter.base) / line.size
    if letter.direction != line.letters[0].direction:
        return False
    if letter.size >= 0.92 * line.size:
        return -0.35 < rise < 0.45
    # A marker that is both a superscript and raised stands almost a line higher.
    return -0.55 < rise < 0.65 or (0 < rise < 0.95 and _follows(letter, line))


def _follows(letter: Letter, line: Line) -> bool:
    """Whether it starts where a word of the line ends."""
    middle = (letter.start + letter.end) / 2
    free = not any(other.start < middle < other.end for other in line.letters)
    return free and any(abs(letter.start - other.end) < 0.35 * line.size for other in line.letters)


def _settle_size(line: Line) -> None:
    """One large sign must not turn the rest of a long line into a superscript."""
    (size, base), count = Counter((letter.size, letter.base) for letter in line.letters).most_common(1)[0]
    if count > 12:
        line.size, line.base = size, base
    elif (
        (first := line.letters[0]).text.isalnum()
        and first.size < line.size
        and first.base - line.base > 0.2 * first.size
    ):
        line.size, line.base = first.size, first.base  # A raised marker may be larger than its label.


def _is_space(before: Letter, letter: Letter, size: float) -> bool:
    gap = letter.start - before.end
    return gap > 0.22 * size or (letter.after_space and gap > -0.1 * size)
