"""Short names for visits, made from what the protocol prints, so that a monitor knows them at sight."""

import re
from collections.abc import Sequence

from services.protocols.soa.schedule import Visit

_EPOCHS = {
    "PRE": r"(?:pre-?\s?|before\s)screen",
    "SCR": r"screen|pre-?\s?study|(?:pre-?\s?|prior\s+to\s+)registration",
    "BL": r"baseline",
    "EDC": r"early\s+discontinu|\bedc?\b",
    "ET": r"early\s+(?:termin|withdr)|\bet\b",
    "EOT": r"end\s+of\s+(?:study\s+)?treat|treatment\s+discontinu|\beot\b",
    "EOS": r"end\s+of\s+(?:study|trial)(?!\s+treat)|study\s+completion|\beos\b|off[-\s]study(?!\s+treat)",
    "UNS": r"unscheduled|\buns\b",
    "WO": r"wash-?\s?out",
    "STFU": r"short-term\s+follow",
    "LTFU": r"long-term\s+follow",
    "SFU": r"safety\s+follow",
    "SURV": r"survival\s+follow",
    "FU": r"follow|\bf/?u\b",
}
_AMOUNT = r"[≤<]?-?\d*\.?\d+(?:\s?(?:to|through|-)\s?[a-z]?-?\d+|(?:\sand\s(?:beyond|subsequent))|\+(?!\S))?"
_FILLER = {"AT", "ON", "OF", "THE", "TO", "VISIT", "STUDY", "TIME"}
_COUNTED = {
    "P": r"period|part",
    "C": r"cycles?|c",
    "M": r"months?|m",
    "W": r"weeks?|wks?|w",
    "D": r"days?|d",
    "H": r"hours?",
}


def visit_codes(visits: Sequence[Visit]) -> list[str]:
    """One for each column of a table, all different. The period is named only where days are counted anew in each."""
    codes = [visit_code(visit, with_period=False) for visit in visits]
    if len(set(codes)) < len(codes):
        codes = [visit_code(visit, with_period=True) for visit in visits]
    named = [code or f"COL{number}" for number, code in enumerate(codes, 1)]
    return [f"{code}.{named[: i + 1].count(code)}" if named.count(code) > 1 else code for i, code in enumerate(named)]


def visit_code(visit: Visit, *, with_period: bool = False) -> str | None:
    """V3 for "Visit 3", C1D15 for "Cycle 1, Day 15", EOT for "End of treatment". None if the header gives no hold."""
    name = re.sub(r"[−–—]", "-", visit.name)
    if re.fullmatch(r"[A-Z]{1,3}\d+[a-z]?|[A-Z]{2,4}", name):
        return name
    counts = {letter: count for letter, words in _COUNTED.items() if (count := _count(words, name))}
    if len(counts) > 1 and not with_period:
        counts.pop("P", None)
    if "C" not in counts and (number := _count(r"visit(?:\sno\.?)?", name)) and name.lower().startswith("visit"):
        return f"V{number}"
    epochs = epochs_in(name)
    if hours := re.search(r"\b(\d+)\s?(?:h|hrs?|hours?)\b", name):
        counts.setdefault("H", hours[1])
    if epochs in (["FU"], ["SFU"]) and not counts and (days := re.search(r"(\d+) days after", name)):
        return f"{epochs[0]}{days[1]}"
    code = "_".join(filter(None, [*epochs, "".join(letter + count for letter, count in counts.items())]))
    words = (word for word in re.findall(r"\b[A-Z][A-Z\d]+", name.upper()) if word not in _FILLER)
    return code or next(words, "")[:12] or None


def epochs_in(text: str) -> list[str]:
    """The codes of the parts of a trial that the text names, in its order."""
    starts = {code: found.start() for code, words in _EPOCHS.items() if (found := re.search(words, text, re.I))}
    return [code for code in sorted(starts, key=starts.__getitem__) if not _is_implied(code, list(starts))]


def _count(words: str, name: str) -> str | None:
    """The last, since a header runs from the general to the particular."""
    found = re.findall(rf"(?<![a-z])(?:{words})\s?({_AMOUNT})", name, re.IGNORECASE)
    if not found:
        return None
    count = re.sub(r"\sand\s\w+", "+", found[-1].lower())
    return re.sub(r"(?<=\d)\s?(?:to|through|-)\s?[a-z]?", "to", count)


def _is_implied(code: str, codes: list[str]) -> bool:
    return (code == "SCR" and "PRE" in codes) or (code == "FU" and bool({"STFU", "LTFU", "SFU", "SURV"} & set(codes)))
