"""A protocol's sections, found from its table of contents or else from its numbered headings."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pydantic import BaseModel

from services.protocols.soa.words import key
from services.protocols.text import PageText, Text

# A longer section is listed in parts, so that text under no known heading can still be mapped.
LONGEST_PART = 7_000

_LEADER = re.compile(r"(?:(?:\. ?){3}|…)[. …]*(\d*)$")
_NUMBER = r"\d{1,2}(?:\.\d{1,2}){0,5}"
_ANNEX = r"(?i:(?:protocol )?(?:appendix|attachment|annex)) [\w.]*\w"
_LABEL = re.compile(rf"(?:(?i:section) )?({_NUMBER})\.?(?: |(?=[A-Z]))|({_ANNEX})")
_HEADING = re.compile(rf"(?:({_NUMBER})\.? [A-Z][^.;:]{{2,70}}|{_ANNEX}[.:]?(?: [-–A-Z][^.]{{0,70}})?)")
_CAPTION = re.compile(r"(?:table|figure) \S*\d", re.IGNORECASE)


class Section(BaseModel):
    title: str
    start: int
    end: int
    part: int = 1
    categories: list[str] = []

    @property
    def cited_as(self) -> str:
        if label := _LABEL.match(self.title):
            return f"Section {label[1]}" if label[1] else label[2]
        return self.title


class _Heading(NamedTuple):
    rank: tuple[int, ...]
    start: int
    title: str


def find_sections(text: Text) -> list[Section]:
    contents = [page for page in text.pages if sum(bool(_LEADER.search(line)) for line in page.text.split("\n")) > 3]
    body = [page for page in text.pages if page not in contents]
    listed = _in_order(list(_listed_headings(text, body, list(_entries(contents)))))
    headings = listed if len(listed) > 3 else _in_order(list(_numbered_headings(text, body)))
    titles = {0: "Front pages" if headings else "Text"}
    titles |= {text.span(page.number)[0]: "Table of contents" for page in contents[:1]}
    titles |= _annexes(text, body, headings) | {heading.start: heading.title for heading in headings}
    bounds = pairwise([*sorted(titles.items()), (len(text.whole), "")])
    return [part for (start, title), (end, _) in bounds if start < end for part in _parts(text, title, start, end)]


def _entries(contents: Sequence[PageText]) -> Iterator[tuple[str, str]]:
    """Each title in the table of contents, with its page."""
    begun = ""
    for line in (line for page in contents for line in page.text.split("\n")):
        is_new = _LABEL.match(line) or _CAPTION.match(line)
        title = line if is_new or not begun else f"{begun} {line}"
        if leader := _LEADER.search(title):
            if not _CAPTION.match(title):
                yield title[: leader.start()].strip(" ."), leader[1]
            begun = ""
        else:
            begun = title if is_new or begun else ""


def _listed_headings(text: Text, body: Sequence[PageText], entries: Sequence[tuple[str, str]]) -> Iterator[_Heading]:
    by_opening = defaultdict(list)
    for index, (title, _) in enumerate(entries):
        by_opening[key(title)[:4]].append(index)
    for page, start, line in _lines(text, body):
        # A heading may wrap, and its number may stand on a line of its own.
        printed = key(text.whole[start : start + 200])
        for index in reversed(by_opening.get(printed[:4], ())):
            title, number = entries[index]
            is_placed = number in (page.printed, str(page.number)) and key(title).startswith(key(line))
            if key(line) and printed.startswith(key(title)[:40]) and (is_placed or _LABEL.match(title)):
                yield _Heading((index,), start, title)


def _numbered_headings(text: Text, body: Sequence[PageText]) -> Iterator[_Heading]:
    """A line that ends in a number is taken for an entry of a table of contents without leaders."""
    for _, start, line in _lines(text, body):
        if (heading := _HEADING.fullmatch(line)) and not (heading[1] and re.search(r" \d+$", line)):
            yield _Heading(tuple(map(int, heading[1].split("."))) if heading[1] else (100, start), start, line)


def _annexes(text: Text, body: Sequence[PageText], headings: Sequence[_Heading]) -> dict[int, str]:
    """Those that start a page, which a table of contents often leaves out."""
    seen = {key(label[0]) for heading in headings if (label := re.search(_ANNEX, heading.title))}
    found = {}
    for page in body:
        line = page.text.partition("\n")[0]
        if (label := re.match(_ANNEX, line)) and _HEADING.fullmatch(line) and key(label[0]) not in seen:
            seen.add(key(label[0]))
            found[text.span(page.number)[0]] = line
    return found


def _lines(text: Text, pages: Sequence[PageText]) -> Iterator[tuple[PageText, int, str]]:
    for page in pages:
        for line in re.finditer(".+", page.text):
            yield page, text.span(page.number)[0] + line.start(), line[0]


def _in_order(candidates: Sequence[_Heading]) -> list[_Heading]:
    """The longest run of rising rank. It leaves out numbered lists, and headings that are quoted elsewhere."""
    ranks: list[tuple[int, ...]] = []
    runs: list[list[_Heading]] = []
    for heading in candidates:
        length = bisect_left(ranks, heading.rank)
        if ranks[length : length + 1] != [heading.rank]:
            ranks[length : length + 1] = [heading.rank]
            runs[length : length + 1] = [[*(runs[length - 1] if length else ()), heading]]
    return runs[-1] if runs else []


def _parts(text: Text, title: str, start: int, end: int) -> list[Section]:
    parts = [Section(title=title, start=start, end=start)]
    for _, first, last in text.by_page(start, end):
        if last - parts[-1].start > LONGEST_PART and first > parts[-1].start:
            parts.append(Section(title=title, start=first, end=first, part=len(parts) + 1))
        parts[-1].end = last
    return parts
