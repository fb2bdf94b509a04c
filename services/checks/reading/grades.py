"""Toxicity grades as they are written: grade 3, grades III-IV, grade ≥3, grade three or worse, G3/4, any grade."""

import re
from functools import lru_cache

ANY_GRADE = (1, 5)

_NAMES = ("1 i one", "2 ii two", "3 iii three", "4 iv four", "5 v five")
_GRADES = {name: grade for grade, names in enumerate(_NAMES, start=1) for name in names.split()}
_ONE = rf"(?:{'|'.join(_GRADES)})\b(?![.,]\d|\ ?%)"
_PHRASE = re.compile(
    rf"""(?=[arg≥>≤<])(?:(?P<any>\b(?:any|all)[ -]grades?\b|\bregardless\ of\ grade)
       | (?P<sign>(?:[≥>≤<]|at\ least)\ *)? \b(?:grades?|gr\.?|g(?=[1-5≥]))[ -]*(?:of\ )?
         (?P<inner_sign>(?:[≥>≤<]|at\ least)\ *)? {_ONE}
         (?:\ ?(?:-|/|to|,?\ ?(?:and/or|and|or)|,)\ ?(?:grade\ |g)?{_ONE}(?!\ (?:patients?|of)\b|\ ?[(\[]\d))*
         (?P<open>\ ?\+|[ -](?:or|and)[ -](?:higher|worse|greater|above|more|over|(?P<down>lower|less|below)))?)""",
    re.VERBOSE,
)
_GRADE = re.compile(rf"(?:\b|(?<=g)|(?<=grade)){_ONE}", re.VERBOSE)
_HINT = re.compile(r"g(?:rade|(?<!\wg)[r1-5≥]\b)")


@lru_cache(maxsize=64)
def grade_phrases(lower: str) -> list[tuple[int, int, set[tuple[int, int]]]]:
    """Each phrase's start, end and the ranges it may mean: "grade 3 and 4" is one range, or two."""
    hint = _HINT.search(lower)
    found = _PHRASE.finditer(lower, max(0, hint.start() - 20)) if hint else ()
    return [(*match.span(), {ANY_GRADE} if match["any"] else _ranges(match)) for match in found]


def _ranges(match: re.Match[str]) -> set[tuple[int, int]]:
    grades = [_GRADES[name] for name in _GRADE.findall(match[0])] or [1]
    low, high, sign = min(grades), max(grades), (match["sign"] or match["inner_sign"] or " ")[0]
    if sign in "<≤" or match["down"]:
        return {(1, high - (sign == "<"))}
    if sign != " " or match["open"]:
        # "Grade >3" is often "≥3" that lost its bar.
        return {(low, 5), (low + (sign == ">"), 5), (high, 5)}
    if "," in match[0] or "and" in match[0] or "/" in match[0]:
        return {(a, b) for a in grades for b in grades if a <= b}
    return {(low, high)}


def without_grades(name: str) -> str:
    """A name with its grade phrases taken out."""
    for start, end, _ in reversed(grade_phrases(name.lower())):
        name = name[:start] + name[end:]
    return name
