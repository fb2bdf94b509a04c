"""One sentence, with offsets counted from its own start."""

from functools import cached_property

from services.checks.reading.brackets import Brackets
from services.checks.reading.figures import Figure, read_figures
from services.checks.reading.results import Result, read_results
from services.checks.reading.words import Word, read_words


class Sentence:
    def __init__(self, cased: str, offset: int, index: int) -> None:
        self.cased = cased
        self.lower = cased.lower()
        self.offset = offset
        self.index = index

    @cached_property
    def brackets(self) -> Brackets:
        return Brackets(self.cased)

    @cached_property
    def words(self) -> list[Word]:
        return read_words(self.cased)

    @cached_property
    def figures(self) -> list[Figure]:
        return read_figures(self.cased, self.lower)

    @cached_property
    def results(self) -> list[Result]:
        return read_results(self.figures, self.lower, self.brackets)
