"""Where a sentence's brackets open and close. What is said inside a bracket does not reach past its end."""

import re

_BRACKET = re.compile(r"[()\[\]{}]")


class Brackets:
    def __init__(self, text: str) -> None:
        self.outermost = (-1, len(text))
        self._pairs: list[tuple[int, int]] = []  # inner ones first
        opened = []
        for match in _BRACKET.finditer(text):
            if text[at := match.start()] in "([{":
                opened.append(at)
            elif opened:
                self._pairs.append((opened.pop(), at))

    def around(self, at: int) -> tuple[int, int]:
        """The offsets of the innermost brackets around a place, or of the whole sentence."""
        for pair in self._pairs:
            if pair[0] < at < pair[1]:
                return pair
        return self.outermost

    def close(self, start: int, end: int) -> int:
        """`end`, moved past any bracket that opened after `start` and is still open there."""
        while (pair := self.around(end - 1))[0] >= start:
            end = pair[1] + 1
        return end
