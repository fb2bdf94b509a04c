"""Patterns that search a whole sentence. `re` skips ahead quickly only when one opens with a set of characters."""

import re


class WordPattern:
    """A pattern that starts where a word does, in lower-case text. It is tried nowhere else."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self._search = re.compile(rf"[^a-z0-9](?=[a-z0-9])(?<!\w)(?:{pattern})", flags).finditer

    def find(self, lower: str) -> list[tuple[int, int, str | None]]:
        """The start and end of each match, and the named group that ended it."""
        return [(match.start(), match.end() - 1, match.lastgroup) for match in self._search(f" {lower}")]
