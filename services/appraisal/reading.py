"""What a model is shown of a document: all of it if it fits, or else the whole sections that matter most."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from models.publication import Publication
from services.appraisal.shapes import Passage, TextRead
from services.checks.numbers import printed_numbers
from services.checks.quotes import Source
from services.errors import PipelineError

# About a million tokens, the most that any model reads.
MOST_CHARACTERS = 4_000_000
# Where a section stands in the queue for room; the first pattern that fits its outermost known heading decides.
_RANKS = (
    (r"\b(?:references|bibliography|acknowledg|competing|conflicts? of|contributions?|disclosures?|funding)", 6),
    (r"\b(?:method|material|design|participants|patients|subjects|eligib|intervention|procedure|summary)", 0),
    (r"\b(?:conclusion|recommendation)", 1),
    (r"\b(?:result|finding|outcome|end ?point)", 2),
    (r"\b(?:discussion|limitation|citation)", 4),
    (r"\b(?:introduction|background)", 5),
)
_OTHER_RANK = 3


class Section(NamedTuple):
    heading: str
    text: str

    @property
    def shown(self) -> str:
        return f"## {self.heading}\n{self.text}\n"


class Reading:
    """The text that one question shows, and the checks of an answer against it."""

    def __init__(self, publication: Publication, most_characters: int | None = None) -> None:
        """With no limit it reads the title and abstract alone."""
        front = [Section("Title", publication.title), Section("Abstract", publication.abstract or "")]
        self.sections = [section for section in front if section.text.strip()]
        self.read = TextRead(source="abstract", sections=[], left_out=[])
        if most_characters and (body := list(_body(publication, most_characters))):
            self._add_what_fits(body, most_characters)

    @property
    def text(self) -> str:
        return "\n".join(section.shown for section in self.sections)

    def locate(self, quote: str | None) -> Passage | None:
        # A lone letter or sign stands in any text.
        if not (quote and re.search(r"\w\w|\d", quote)):
            return None
        # An exact copy is looked for first, as that is far quicker than looking for one to repair.
        for section, source in sorted(
            zip(self.sections, self._sources, strict=True), key=lambda s: quote not in s[0].text
        ):
            if found := source.locate(quote):
                return Passage(text=found.text, section=section.heading, start=found.start, end=found.end)
        return None

    def verify(self, name: str, statement: str, quote: str | None, also: str = "") -> tuple[Passage | None, list[str]]:
        """The passage behind a statement, and what is wrong with the two. Its numbers may `also` come from there."""
        passage = self.locate(quote)
        unprinted = self._unprinted(statement, f"{passage.text if passage else ''}\n{also}")
        problems = [f"{name}: the text does not print {number}." for number in unprinted]
        if passage is None:
            problems.append(f"{name}: its quote is not in the text. Copy one unbroken passage exactly.")
        return passage, problems

    def _unprinted(self, statement: str, nearby: str) -> list[str]:
        # A number in words is mostly a count that the writer made, as in "the two groups".
        numbers = [number for number in printed_numbers(statement) if not number.text[0].isalpha()]
        at_hand = _values_in(nearby) if numbers else set()
        elsewhere = [number.text for number in numbers if at_hand.isdisjoint(_values_in(number.text))]
        return [text for text in elsewhere if self._values.isdisjoint(_values_in(text))]

    def _add_what_fits(self, body: Sequence[Section], most_characters: int) -> None:
        room, chosen = most_characters - len(self.text), set()
        for index in sorted(range(len(body)), key=lambda index: _rank(body[index].heading)):
            if (size := len(body[index].shown) + 1) <= room:
                room -= size
                chosen.add(index)
        if not chosen and not any(section.heading == "Abstract" for section in self.sections):
            raise PipelineError(
                f"no paragraph of its text fits in {most_characters:,} characters. Raise the step's max_characters."
            )
        self.sections += [section for index, section in enumerate(body) if index in chosen]
        self.read = TextRead(
            source="full text" if chosen else "abstract",
            sections=[section.heading for index, section in enumerate(body) if index in chosen],
            left_out=[section.heading for index, section in enumerate(body) if index not in chosen],
        )

    @cached_property
    def _sources(self) -> list[Source]:
        return [Source(section.text) for section in self.sections]

    @cached_property
    def _values(self) -> set[float]:
        return _values_in(self.text)


def _values_in(text: str) -> set[float]:
    return {abs(value) for number in printed_numbers(text) for value in (number.value, *number.others)}


def _body(publication: Publication, most_characters: int) -> Iterator[Section]:
    """A section that would take more than half the room, such as a text with no headings, comes in parts."""
    for stored in publication.full_text or ():
        heading, text = stored["heading"] or "Text", stored["text"]
        parts = _parts(text, most_characters // 2) if text.strip() else []
        for number, part in enumerate(parts, 1):
            yield Section(heading if len(parts) == 1 else f"{heading} (part {number} of {len(parts)})", part)


def _parts(text: str, size: int) -> list[str]:
    parts = [""]
    for paragraph in text.splitlines(keepends=True):
        if parts[-1].strip() and len(parts[-1]) + len(paragraph) > size:
            parts.append("")
        parts[-1] += paragraph
    return parts


def _rank(heading: str) -> int:
    ranks = (rank for level in heading.lower().split(" > ") for words, rank in _RANKS if re.search(words, level))
    return next(ranks, _OTHER_RANK)
