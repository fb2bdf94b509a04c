"""A visit's name, timing and window, from the header cells above its column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from services.protocols.soa.schedule import Place, Visit
from services.protocols.soa.words import SCALE, UNIT, WINDOW_CAPTION

_AMOUNT = r"\s?\d+(?:\.\d+)?"
_IN_UNITS = rf"\s?(?:(?:business |working |calendar )?{UNIT}|[dhw])\b"
_SPAN = rf"{_AMOUNT}(?:{_IN_UNITS})?"
_WINDOW = re.compile(
    rf"(?:±|\+\s?/?\s?[-−–]){_SPAN}"
    rf"|[-−–]{_SPAN}\s?/\s?\+{_SPAN}|\+{_SPAN}\s?/\s?[-−–]{_SPAN}"
    rf"|(?<=\()(?:\+{_SPAN}|[-−–]{_AMOUNT}{_IN_UNITS})(?=\))",
    re.IGNORECASE,
)
_SET_APART = re.compile(rf"\((?:{_WINDOW.pattern})\)|(?:{_WINDOW.pattern})$", re.IGNORECASE)
_TIME = re.compile(rf"\b{UNIT}(?:\b|\d)|\b(?:C\d+\s?)?[DWM]\s?[-−–]?\d", re.IGNORECASE)
_UNIT = re.compile(rf"\b{UNIT}\b", re.IGNORECASE)
_COUNTER = re.compile(r"\b(?:visit|cycle|period)", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"[-−–+≤≥<>]?\s?\.?\d")


def describe_visit(header: Sequence[str], captions: Sequence[str], footnotes: Sequence[str], place: Place) -> Visit:
    """`captions` has, for each header cell, the text at the left of its row ("Week", "Visit window") or ""."""
    names: list[str] = []
    timings: list[str] = []
    windows: list[str] = []
    code = None
    for text, caption in _captioned(header, captions):
        if _is_window(text, caption):
            windows.append(f"{caption}: {text}" if _UNIT.search(caption) and not _UNIT.search(text) else text)
        elif not re.search(r"duration|length", caption, re.IGNORECASE):
            windows += _WINDOW.findall(text)
            bare = _without_window(text)
            names.append(text if bare.isdigit() and not caption else _with_unit(bare, caption))
            if _UNIT.search(caption) and re.search(r"\d", bare) and not _TIME.search(bare):
                timings.append(f"{caption}: {text}")
            elif _TIME.search(text) or re.match("time", caption, re.IGNORECASE):
                timings.append(text)
            elif re.match(r"(?:\w+ )?visit", caption, re.IGNORECASE) and re.search(r"\d", bare):
                code = names[-1]
    printed = [text for text in header if text]
    in_cycles = any("cycle" in name.lower() for name in (*names, *captions))
    return Visit(
        label=" | ".join(text for above, text in pairwise(["", *printed]) if text != above or not text[0].isalpha()),
        header=printed,
        name=code if code and not in_cycles else ", ".join(dict.fromkeys(filter(None, names))) or " ".join(printed),
        timing="; ".join(timings) or None,
        window="; ".join(dict.fromkeys(windows)) or None,
        footnotes=list(dict.fromkeys(footnotes)),
        place=place,
    )


def tell_apart(visits: Sequence[Visit]) -> None:
    """Add the timing to the names of columns that share one, as when a visit has several time points."""
    counts = Counter(visit.name for visit in visits)
    for visit in visits:
        if counts[visit.name] > 1 and visit.timing and visit.timing not in visit.name:
            visit.name = f"{visit.name} ({visit.timing})"


def _captioned(header: Sequence[str], captions: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A header cell such as "Study Day" is no part of a visit: it captions the cells under it."""
    inherited = ""
    for text, caption in zip(header, captions, strict=True):
        rest = re.sub(r"study|trial|\bof\b|number|\bno\b|\W", "", SCALE.sub("", text), flags=re.IGNORECASE)
        if not rest and SCALE.search(text):
            inherited = text
        elif rest and not re.fullmatch(r"n/?a", text, re.IGNORECASE):
            explains = SCALE.search(caption) or WINDOW_CAPTION.search(caption)
            yield text, (caption if explains else inherited).rstrip(": ")


def _is_window(text: str, caption: str) -> bool:
    """Whether the cell gives only a window, unlike "8 (± 1)" beside "Day (window)"."""
    if not _without_window(text):
        return True
    word = WINDOW_CAPTION.search(caption)
    return bool(word and not re.search(rf"\b(?:{UNIT}|time)\b.*\S", caption[: word.start()], re.IGNORECASE))


def _without_window(text: str) -> str:
    """A window in the middle of a phrase stays: "within 28±2 days" is not "within 28 days"."""
    return " ".join(_SET_APART.sub("", text).split())


def _with_unit(text: str, caption: str) -> str:
    """A bare number takes the word for what its row counts."""
    word = _UNIT.search(caption) or _COUNTER.search(caption)
    if word and _NUMBER_FIRST.match(text) and not _TIME.search(text):
        return f"{word[0].capitalize().removesuffix('s')} {text}"
    return text
