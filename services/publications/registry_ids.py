"""Finds trial registry IDs in text and writes each in its registry's own spelling."""

import re
from collections.abc import Callable
from dataclasses import dataclass

# Typesetting leaves hyphens of every width, and invisible characters, inside IDs.
_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-") | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff"))

# What may stand between a registry's name and a number that lacks the prefix: "ISRCTN registry, number 12345678".
_WORD = r"number|no|nr|n°|id|identifiers?|ref|reference|code|registry|register|registration|clinical|trials?|ctr"
_SITE = r"gov|org|com|website|au|cn|de|under|the"
_GAP = rf"(?:[\s#:.,_()\[\]-]|(?:{_WORD}|{_SITE})(?![a-z])){{0,20}}"
_DASH = r"\s?-\s?"
_SLASH = r"\s?[/-]\s?"


@dataclass(frozen=True)
class _Shape:
    pattern: str
    spell: Callable[..., str]


def _as(template: str) -> Callable[..., str]:
    return lambda *parts: template.format(*(part.upper() for part in parts))


# Where two shapes match at one place the earlier wins, so EU CT stands before EudraCT.
_SHAPES = (
    _Shape(rf"NCT{_GAP}(\d{{8}})", _as("NCT{}")),
    _Shape(r"NCT\s?(0\d{3})\s(\d{4})", _as("NCT{}{}")),
    _Shape(rf"clinical\s?trials?\.gov{_GAP}(0\d{{7}})", _as("NCT{}")),
    _Shape(rf"(?:ISRCTN|ISCRTN|ISRTCN|IRSCTN|ISRCT|ISCTRN){_GAP}(\d{{8}})", _as("ISRCTN{}")),
    _Shape(rf"(?:Standard Randomi[sz]ed Controlled|controlled-trials){_GAP}(\d{{8}})", _as("ISRCTN{}")),
    _Shape(rf"(?:CTIS|EU\s?CT)?(20\d\d){_DASH}(5\d{{5}}){_DASH}(\d\d){_DASH}(\d\d)", _as("{}-{}-{}-{}")),
    _Shape(rf"(?:CTIS|EU\s?CT|Eudra\s?CT){_GAP}(20\d\d){_DASH}(5\d{{5}}){_DASH}(\d\d)", _as("{}-{}-{}-00")),
    _Shape(rf"(?:EUCTR|Eudra\s?CT)?(20\d\d){_DASH}(0\d{{5}}){_DASH}(\d\d)(?!-\d)", _as("{}-{}-{}")),
    _Shape(rf"(?:EUCTR|Eudra[\s-]?CT){_GAP}(20\d\d)[\s/.-]?(0\d{{5}})[\s/.-]?(\d\d)", _as("{}-{}-{}")),
    _Shape(rf"(?:ACT\s?RN|ANZCTRN?|ACTR|Zealand){_GAP}0?(126\d{{11}})p?", _as("ACTRN{}")),
    _Shape(rf"ChiCTR{_GAP}(\d{{10}})", _as("ChiCTR{}")),
    _Shape(r"ChiCTR[\s-]{0,3}([A-Z]{3,4})[\s-]{0,3}(\d{8})", _as("ChiCTR-{}-{}")),
    _Shape(r"(?-i:CTR)(20\d{6})", _as("CTR{}")),
    _Shape(rf"ITMCTR{_GAP}(\d{{10}})", _as("ITMCTR{}")),
    _Shape(rf"CTRI{_GAP}/?\s?(20\d\d){_SLASH}(\d{{2,3}}){_SLASH}(\d{{6}})", _as("CTRI/{}/{}/{}")),
    _Shape(rf"(?:CRIS)?KCT{_GAP}(\d{{7}})", _as("KCT{}")),
    _Shape(rf"DRKS{_GAP}(\d{{8}})", _as("DRKS{}")),
    _Shape(rf"IRCT{_GAP}(\d{{12,14}})\s?N(\d{{1,3}})", _as("IRCT{}N{}")),
    _Shape(r"jRCT[\s-]?([a-z])\s?(\d{9})", lambda letter, number: f"jRCT{letter.lower()}{number}"),
    _Shape(rf"(?:jRCT|Japan Registry of){_GAP}(\d{{10}})", _as("jRCT{}")),
    _Shape(rf"UMIN{_GAP}(\d{{9}})", _as("UMIN{}")),
    _Shape(rf"UMIN{_GAP}C(0000\d{{5}})", _as("C{}")),
    _Shape(r"(?-i:C)(000000\d{3})", _as("C{}")),
    _Shape(rf"Japic[\s-]?CTI{_GAP}(\d{{6}})", _as("JapicCTI-{}")),
    _Shape(r"JMA[\s-]?IIA\s?(\d{5})", _as("JMA-IIA{}")),
    _Shape(r"NL[\s-]?OMON\s?(\d{5})", _as("NL-OMON{}")),
    _Shape(rf"(?-i:NTR){_GAP}(\d{{3,4}})(?![.,]\d|\s?%)", _as("NTR{}")),
    _Shape(r"(?-i:NTR)(\d\d)", _as("NTR{}")),
    # Dutch ethics files (NL26560.042.09) begin the same way.
    _Shape(r"(?-i:NL)(\d{4})(?!\.\d)", _as("NL{}")),
    _Shape(rf"PACTR{_GAP}(\d{{15,16}})", _as("PACTR{}")),
    _Shape(rf"(?-i:RBR){_DASH}((?=[a-z]*\d)[a-z0-9]{{6,9}})", lambda code: f"RBR-{code.lower()}"),
    _Shape(r"(?-i:PER)-(\d{3})-(\d\d)", _as("PER-{}-{}")),
    _Shape(rf"RPCEC{_GAP}(\d{{8}})", _as("RPCEC{}")),
    _Shape(rf"SLCTR{_GAP}/?\s?(20\d\d){_SLASH}(\d{{3}})", _as("SLCTR/{}/{}")),
    _Shape(rf"TCTR{_GAP}(\d{{11}})", _as("TCTR{}")),
    _Shape(rf"LBCTR{_GAP}(\d{{10}})", _as("LBCTR{}")),
)

# A lost space glues an ID to the word before it ("numberNCT…"), so only capitals and digits rule a match out.
_START = r"(?-i:(?<![0-9A-Z])(?:(?<![a-z])|(?=[A-Z])))"
_ANY = re.compile(_START + "(?:" + "|".join(shape.pattern for shape in _SHAPES) + r")(?!\d)", re.IGNORECASE)
_EACH = [(re.compile(shape.pattern + r"(?!\d)", re.IGNORECASE), shape.spell) for shape in _SHAPES]
_DOI = re.compile(r"\b10\.\d{4,9}/(?!ISRCTN)[^\s,;]+")
# Every shape holds one of these. Looking only around them is many times quicker than trying each shape at each letter.
_CLUE = re.compile(r"[0-9]{3}(?:[0-9]|-[0-9]{2}\b)|NTR|RBR")
_REACH = 120


def find_registry_ids(text: str) -> list[str]:
    """Every registry ID that the text prints, in canonical form, once each, in order.

    A number with too few or too many digits is left out: mending it would name someone else's trial.
    """
    text = _DOI.sub(" ", text if text.isascii() else text.translate(_PLAIN))
    found: dict[str, None] = {}
    searched = 0
    for clue in _CLUE.finditer(text):
        start, end = max(searched, clue.start() - _REACH), clue.end() + _REACH
        while (match := _ANY.search(text, start, end)) and match.start() < clue.end():
            found[_spell(text, match.start())] = None
            start = match.end()
        searched = start
    return list(found)


def canonical_registry_id(written: str) -> str | None:
    """The canonical form of one ID as a source or a model wrote it, or None when it is not exactly one ID."""
    found = find_registry_ids(written) or find_registry_ids(written.upper())
    return found[0] if len(found) == 1 else None


def _spell(text: str, start: int) -> str:
    return next(spell(*match.groups()) for pattern, spell in _EACH if (match := pattern.match(text, start)))
