"""Finds a typed biomarker, such as "HER2+" or "KRAS mutant", in the words that describe patients."""

import re

from sqlalchemy import ColumnElement, case, false, func, or_

from services.evidence.terms import Column

_SYNONYMS = (
    ("her2", "erbb2"),
    ("hr", "hormonereceptor"),
    ("er", "estrogenreceptor", "oestrogenreceptor"),
    ("pr", "pgr", "progesteronereceptor"),
)
_TYPED = re.compile(
    r"(?P<marker>.*?)[\s-]*(?:(?P<positive>\+|\bpositive)|(?P<negative>-|\bnegative)|(?P<mutated>\bmuta\w+))?",
    re.DOTALL,
)
_NOT_DENIED = r"(?<![[:alnum:]])(?<!\mnon[- ]|\mno |\mnot |\mwithout )"
_STATUSES = {
    "marker": "",
    "positive": r"[- ]?(\+|positive)",
    "negative": r"([- ]?negative|-(?=$|[ /,)]))",
    # The kind of mutation may come between: "EGFR exon 19 mutation".
    "mutated": r"([-/ ](?!wild|negative|positive|no[nt]?\M|with)[[:alnum:]]+){0,4}[- ]muta[a-z]+\M(?![- ]negative)",
}


def has_biomarker(column: Column, typed: str) -> ColumnElement[bool]:
    """Hyphens and spaces do not count, and "BRCA" stands for BRCA1 and BRCA2."""
    parts = _TYPED.fullmatch(typed.lower())
    assert parts
    marker = re.sub(r"[\W_]", "", parts["marker"])
    if not marker:
        return false()
    names = next((names for names in _SYNONYMS if marker in names), (marker,))
    spelled = "|".join("[^[:alnum:]]{0,2}".join(name) for name in names)
    # V600 stands for V600E too.
    end = "[a-z]?" if marker[-1].isdigit() else "[0-9]?"
    pattern = rf"{_NOT_DENIED}({spelled}){end}\M{_STATUSES[parts.lastgroup or 'marker']}"
    # The first test is many times quicker than the pattern. Only CASE keeps it first.
    may_have = or_(*(func.strpos(func.lower(column), name[:2]) > 0 for name in names))
    return case((may_have, column.bool_op("~*")(pattern)), else_=false())
