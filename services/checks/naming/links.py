"""Judges the words between a result and a name: do they tie the two together?"""

import math
import re
from functools import lru_cache
from typing import Literal

from services.checks.reading.series import Series

Link = Literal["tight", "loose"]

_ASIDE = re.compile(r"[(\[][^()\[\]]*[)\]]|,? respectively,?")
_STATISTICS = re.compile(r"^[,;](?:[^()\[\]]*[)\]]| p ?[=<>] ?[\d.]+,?)")
_PARTS = re.compile(r"[,;:]|\b(?:and|nor|but|both|vs?|versus|compared|than|whereas|while|although)\b")
_TIGHT = re.compile(
    r"""(?:[\W\d]|\b(?:of|an?|the|in|with|for|on|among|at|after|by|within|to|those|patients?|pts|participants|subjects
         |women|men|who|were|received|receiving|given|treated|assigned|allocated|randomi[sz]ed|randomly|receive
         |arms?|groups?|cohort|evaluable|events?|deaths?|cases?|had)\b)*""",
    re.VERBOSE,
)
_OPENS = re.compile(
    r"""[)\]]?(?:\ (?:group|arm|cohort|rate|patients))?\ ?(?:[:=(\[]|was|were|of|(?:\w+\ ){0,2}in)?
        \ ?(?:(?:n|median)[\ =,]*)? | [)\]]?\ ?[(\[](?:[^()\[\]]|\[\w+\])*""",
    re.VERBOSE,
)
_TAGS = re.compile(r"(?: (?:group|arm))?\W*(?:n ?= ?)?")
_GOES_ON = re.compile(r"(?: group| arm)?,? (?:with|including|of whom|of which) ")
_MORE_IS_BETTER = re.compile(r"\b(?:survival|os|[pde]fs|response|orr)\b[^()]*(?:\([^()]*)?$")
_DENIED = re.compile(r"\bnot? (?:\w+ly )?$")
_CONTRAST = re.compile(r"\b(?:vs?|versus|compared|than|whereas|while|against|but)\b")
_DIRECTION = re.compile(
    r"""\b(?:(?P<more>higher|longer|greater|larger|more|increased?|prolonged|(?P<better>improved|better|superior))
           | (?P<less>lower|shorter|smaller|less|fewer|reduced|reduction|decreased?))\b
        (?P<risk>\ (?:\w+\ )?(?:risk|hazard))?""",
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def link_back(between: str) -> Link | None:
    """How firmly a name after a result belongs to it. Tight: "5 months in the [A] group"."""
    if len(between) > 160:
        return None
    between = _STATISTICS.sub("", _ASIDE.sub("", _ASIDE.sub("", between)))
    if _PARTS.search(between):
        return None
    return "tight" if _TIGHT.fullmatch(between) else "loose"


def opens(between: str) -> bool:
    """Whether a name introduces the result after it: "[PFS] was 5 months"."""
    return bool(_OPENS.fullmatch(between))


def tags(between: str) -> bool:
    """Whether nothing but punctuation stands between a name and a result: "[A] (5%)", "[A]: 5%"."""
    return bool(_TAGS.fullmatch(between))


def goes_on(between: str) -> bool:
    """Whether the next result is a part of the last: "95% in the [A] group, of whom 40% ..."."""
    return bool(_GOES_ON.fullmatch(between))


def contrasts(between: str) -> bool:
    return bool(_CONTRAST.search(between))


def first_agrees(before: str, series: Series) -> bool | None:
    """In "higher with A (17% vs 12%)", whether the first number is the one that the wording speaks of."""
    words = list(_DIRECTION.finditer(before))
    pair = series.results[0], series.results[series.versus[0] if series.versus else 1]
    values = (result.estimate and result.estimate.value for result in pair)
    first, second = (math.inf if value == "not_reached" else value for value in values)
    if series.compares or (words and _DENIED.search(before, 0, words[-1].start())):
        return None
    if not words or words[-1]["risk"] or not (isinstance(first, float) and isinstance(second, float)):
        return None
    if words[-1]["better"] and not _MORE_IS_BETTER.search(before):
        return None
    return None if first == second or min(first, second) < 0 else (first > second) == bool(words[-1]["more"])
