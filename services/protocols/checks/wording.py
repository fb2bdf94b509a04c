"""Whether a rule's numbers, units, signs and fixed terms are those of the text that it cites."""

import re
from typing import NamedTuple

from services.checks.characters import fold
from services.checks.numbers import Number, printed_numbers

_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_REFERENCE = re.compile(
    r"\b(?:sections?|tables?|appendix|attachment|figure|footnote|criteri(?:on|a)) [\[(#]?[A-Z.]*\d+(?:\.\d+)*", re.I
)
_UNITS = {
    "minute": r"min(?:ute)?s?",
    "hour": r"h|hrs?|hours?",
    "day": r"d|days?",
    "week": r"wks?|weeks?",
    "month": r"months?",
    "year": r"yrs?|years?",
    "mg": "mg",
    "g": "g",
    "μg": "μg|mcg",
    "kg": "kg",
    "mL": "ml",
}
_UNIT = re.compile(
    r"\)?[\s-]{0,2}(?:(?:calendar|business|working|consecutive)\s)?(?:"
    + "|".join(f"({words})" for words in _UNITS.values())
    + r")\b",
    re.IGNORECASE,
)
_SIGN = re.compile(r"(?:[<>]=?|[≤≥])(?=\s?(?:grade\s)?$)", re.IGNORECASE)
# Terms that look alike and are not: a rule may use one only where its source does.
_TERMS = {
    "ITT": r"(?<![\w-])ITT\b|(?<!modified\s)(?i:\bintent(?:ion)?[-\s]to[-\s]treat)",
    "mITT": r"\bm-?ITT\b|(?i:modified\s(?:intent|ITT))",
    "FAS": r"\bFAS\b|(?i:full\sanalysis)",
    "per-protocol set": r"\bPPS\b|(?i:per[-\s]protocol\s(?:\(PP\)\s)?(?:analysis\s)?(?:set|population))",
    "supine": r"(?i:\bsupine)",
    "sitting": r"(?i:\b(?:sitting|seated)\b)",
    "standing": r"(?i:\bstanding\b)",
    "recumbent": r"(?i:recumbent)",
}


class Quantity(NamedTuple):
    number: Number
    sign: str | None
    unit: str | None

    def __str__(self) -> str:
        return " ".join(filter(None, [self.sign, self.number.text, self.unit]))


def wording_problems(rule: str, source: str) -> list[str]:
    printed = quantities(source)
    problems = [_problem(quantity, printed) for quantity in stated_quantities(rule)]
    problems += [
        f'The text near the quote does not say "{term}".'
        for term, pattern in _TERMS.items()
        if re.search(pattern, rule) and not re.search(pattern, source)
    ]
    return list(dict.fromkeys(filter(None, problems)))


def stated_quantities(rule: str) -> list[Quantity]:
    """Not the numbers of sections, nor the "one" of "at least one", which a source may say in many ways."""
    return [each for each in quantities(_REFERENCE.sub(" ", rule)) if each.number.text.lower() != "one" or each.unit]


def quantities(text: str) -> list[Quantity]:
    text = _RAISED.sub(lambda power: f"^{power[0].translate(_LOWERED)}", fold(text))
    # So that the numbers in C1D15, Q3W, v1.1 and Day-2 count, however they are spaced.
    text = re.sub(r"(?<=[A-Za-z])-?(?=\d)", " ", text)
    found = []
    for number in printed_numbers(text):
        sign = _SIGN.search(text[max(0, number.start - 9) : number.start])
        unit = _UNIT.match(text, number.end)
        found.append(
            Quantity(
                number,
                sign[0].replace("<=", "≤").replace(">=", "≥") if sign else None,
                list(_UNITS)[unit.lastindex - 1] if unit and unit.lastindex else None,
            )
        )
    return found


def same_number(one: Quantity, other: Quantity) -> bool:
    """A minus sign and the dash of a range cannot be told apart in a page's text, so neither is compared."""
    return abs(one.number.value) in {abs(value) for value in (other.number.value, *other.number.others)}


def _problem(stated: Quantity, printed: list[Quantity]) -> str | None:
    same = [each for each in printed if same_number(stated, each)]
    if not same:
        if stated.number.others and all(any(p.number.reads_as(v) for p in printed) for v in stated.number.others):
            return None
        return f"The text near the quote does not print {stated.number.text}."
    alike = [each for each in same if each.unit == stated.unit]
    alike = alike or [each for each in same if not (each.unit and stated.unit)]
    if any(each.sign == stated.sign or not (each.sign and stated.sign) for each in alike):
        return None
    return f'The text near the quote has "{(alike or same)[0]}", not "{stated}".'
