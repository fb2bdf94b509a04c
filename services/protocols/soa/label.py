"""A cell's text, parted from its footnote markers."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from services.protocols.pdf.lines import Line
from services.protocols.pdf.text import SUPERSCRIPTS
from services.protocols.soa.words import SIGN

DAGGERS = "*†‡§¶#$£¥€@"
# Some groups use these as markers too, but they are also letters of names and marks.
ODD_MARKERS = "α-ωΔΣΦΨΩ∆Ω√∞"
_DAGGER = "|".join(f"{re.escape(sign)}{{1,4}}" for sign in DAGGERS)
MARKER = rf"(?:[A-Za-z]{{1,2}}|\d{{1,2}}|{_DAGGER}|[{ODD_MARKERS}])"
_MARKERS = re.compile(rf"[(\[]?{MARKER}(?:[\s,;.·/&-]+{MARKER}|[{DAGGERS}])*[)\]]?[\s,.]*")
_RAISED_SIGNS = re.compile(r"[⁰¹²³⁴-⁹ᵃ-ᶻʰ-ʸˡ-ˣⁱⁿ]+(?:[,·˒][⁰¹²³⁴-⁹ᵃ-ᶻʰ-ʸˡ-ˣⁱⁿ]+)*")
_BEFORE_POWER = re.compile(r"(?:[/\d]\s?[cm]?m|\b[cm]m|[x×]\s?10)$")
_PADDING = 11
_BROKEN = re.compile(r"\W?\d{2,}\n\d|[^\W\d]{3,}\n(?:[bce-gi-lnp-tvy]|ng|nt|ne|ion|al|ed|ing|ent)(?: .*)?")
_LIST = r"(?:[a-z]|\d{1,2})(?:,\s?(?:[a-z]|\d{1,2}))*"
# Markers typed on the line: "X(a)", "Xa", "ECG [b]", "ECG*".
_TYPED = (
    re.compile(rf"(?i:^{SIGN})\s?(?P<drop>[(\[]?(?P<markers>(?!x){_LIST})[)\]]?)$"),
    re.compile(rf"(?i:^{SIGN})(?P<drop>(?P<markers>(?:[\s,]*[{DAGGERS}{ODD_MARKERS}])+))$"),
    re.compile(rf"\S(?P<drop>\s?\[(?P<markers>{_LIST})\])$"),
    re.compile(r"\S(?P<drop>\s\((?P<markers>(?![dhms]\))[a-z](?:,\s?[a-z])*)\))$"),
    re.compile(r"\)(?P<drop>\s(?P<markers>[a-g]))$"),
    re.compile(r"[^\s*†‡§¶](?P<drop>\s?(?P<markers>[*†‡§¶]{1,4}))(?=$|[\s)])(?!\s?\d)"),
)


class Label(NamedTuple):
    text: str
    markers: list[str]


def read_label(lines: Sequence[Line], width: float = math.inf) -> Label:
    """`width` is that of the cell."""
    text = ""
    markers: list[str] = []
    largest = max((line.size for line in lines), default=0)
    for above, line in zip([None, *lines], lines, strict=False):
        wrapped_marker = line.size < 0.8 * largest and not re.search(r"\w{3}", line.text)
        text = text if above and _is_broken(above, line, width) else continued(text)
        for run, raised in line.runs():
            if not (raised or wrapped_marker):
                text += run
            elif found := _markers(run.strip(), text):
                markers += found
            else:
                text += run.translate(SUPERSCRIPTS)
    for signs in reversed(list(_RAISED_SIGNS.finditer(text))):
        if found := _markers(unicodedata.normalize("NFKC", signs[0]), text[: signs.start()]):
            markers += found
            text = text[: signs.start()] + text[signs.end() :]
    text = " ".join(text.split())
    for pattern in _TYPED:
        if typed := pattern.search(text):
            markers += re.findall(MARKER, typed["markers"])
            text = text[: typed.start("drop")] + text[typed.end("drop") :]
    return Label(text.strip(), list(dict.fromkeys(markers)))


def prose(line: Line) -> str:
    """A line of running text, where a raised digit is a power or a citation."""
    return "".join(run.translate(SUPERSCRIPTS) if raised else run for run, raised in line.runs())


def continued(text: str) -> str:
    """The text, ready for its next line: a word broken at a hyphen or a slash gets no space."""
    return text if not text or re.search(r"\w[-/]$|\b(?:Day|Week)s? [-−]$", text) else f"{text} "


def _is_broken(above: Line, below: Line, width: float) -> bool:
    """Whether a number or a word was too wide for its cell, and its end went to the next line."""
    first = below.letters[0]
    is_full = above.box.width + first.end - first.start > width - _PADDING
    if not is_full or first.direction or first.after_space or below.size < 0.9 * above.size:
        return False
    return bool(_BROKEN.fullmatch(f"{above.text}\n{below.text}"))


def _markers(run: str, before: str) -> list[str]:
    ordinal = run in ("st", "nd", "rd", "th") and before[-1:].isdigit()
    power = run.isdigit() and _BEFORE_POWER.search(before)
    if ordinal or power or run == "TM" or len(run) > 20 or not _MARKERS.fullmatch(run):
        return []
    return re.findall(MARKER, run)
