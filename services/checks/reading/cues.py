"""The words around a number that tell what it is. All but `measure` read lower-case text."""

import re
from functools import lru_cache

PEOPLE = r"(?:patients?|pts?|participants?|subjects?|women|woman|men|cases?|children|individuals|people|events?)"

UNIT = re.compile(
    r"""\ *+-?(?=[%pymwdhgμcf])(?:(?P<percent>%|per\ ?cent(?:age[ -]points?)?\b)
      | (?:(?P<years>y(?:ea)?rs?|y)|(?P<months>months?|mos?|mths?|m(?![/(]))|(?P<weeks>weeks?|wks?|w)|(?P<days>days?|d)
           | (?P<hours>hours?|hrs?|h)|(?P<minutes>minutes?|mins?)
           | (?P<dose>(?:mg|gy|μg|μm|mcg)(?!/[md]?l)|cycles?|fractions))\b)""",
    re.VERBOSE,
)
# CrI is a credible interval, and CRi a kind of remission.
LEVEL = re.compile(
    r"[ -]*(?:[a-z-]+ )?(?:[(\[](?=ci[)\]]))?"
    r"(?:c\.?[il]s?(?![a-z])|cri\b(?![ ,:]*[\d.]+ ?%(?! ?-| to))|confidence|credib|ic\b)| -?[\d.]+ to -?\d"
)
LEVEL_AFTER_CI = re.compile(r"[\]):,= ]+[(\[]?-?[\d.]")
FOLLOW_UP = re.compile(r"'? (?:of )?(?:median )?follow[ -]?up")
LIMIT = re.compile(r" (?:or (?:more|higher|greater|older|less|lower|younger)\b|of age|old\b)")
COUNTED = re.compile(rf" (?:{PEOPLE}|of \d)|/\d")
LIST = re.compile(r"-?(?:,? (?:and|or|vs?\.?|versus) |, ?|/)")
NAMES_RATIO = re.compile(r"\b(?:[hor]r|ratio)\W*$")

_BEFORE = re.compile(
    r"""(?![ ])(?<![a-z](?=[a-z]))
     (?: \bp(?:'?s|[ -]*(?:values?|trend|int\w*|het\w*|log-?rank|non-?inferiority|adj\w*)
              |(?!fs|cr|r\b)[a-z]{1,3}(?=\ ?[=<]\ ?$))?
            (?:\ *[(\[][a-z -]+[)\]]|\ (?:for|by)\ [a-z -]+?)?(?:\ ?:|\ (?:of|was|were))?
            \ *(?P<p>[=<>≤≥,]|less\ than|(?<=[\ :]))
      | (?P<interval>\bci[\]):,\ ]*)
      | (?P<spread>±|\bs(?:e|em|td)\b[\]):,=\ ]*|[(\[]sd[:,=\ ]*|standard\ (?:deviation|error)\W*(?:s[de]\W*)?)
      | (?P<follow_up>follow(?:ed|[ -]?up)(?:\ (?:time|period|duration))?(?:\ for\ [a-z ()]{2,30}?(?=\ of))?
            (?:\ (?:of|was|for|a|median))*[,:]?)
      | \b(?:(?P<at>at|after|by|within|until|first|beyond)
           | (?P<years>years?)|(?P<months>months?)|(?P<weeks>weeks?)|(?P<days>days?)
           | (?P<name>cycles?|phase|stages?|arms?|cohorts?|groups?|level|part|type|version|every|aged?|dl))
      | (?P<limit>[<>≤≥]|\b(?:per|at\ least|than(?<!\)\ than)))
    )\ *$""",
    re.VERBOSE,
)
_ADJECTIVE = re.compile(r" (?:overall surviv|surviv|progression|disease|event|relapse|recurrence|os\b|[pder]fs\b)")
_MEASURE = re.compile(
    r"""\b(?:(?P<HR>[a-z]{0,3}HRs?\b(?![+-][ /a-z)])|(?i:hazards?[ -]r(?:atio|ate)|relative\ hazard))
           | (?P<OR>[a-zA]?ORs?\b|(?i:odds?[ -]ratio))
           | (?P<RR>[a-zI]?RRs?\b|(?i:relative[ -]r(?:isk|ate)|(?:risk|rate|incidence)[ -]ratio)))""",
    re.VERBOSE,
)
_INTERVAL_KIND = re.compile(
    r"\b(?=[iqrc])(?:(?P<IQR>iqr|inter-?quartile range|q1)|(?P<range>rang(?:e[ds]?|ing))"
    r"|(?P<CI>c\.?[il]s?|cri|confidence))\b"
    r"(?: (?:from|of|between|intervals?|limits?|was)\b|\W|ci\b|iqr\b)*$"
)


@lru_cache(maxsize=8192)
def before(gap: str) -> tuple[str | None, str | None]:
    """The kind of cue that ends the text before a number and, for a p value, its operator."""
    match = _BEFORE.search(gap)
    if not match:
        return None, None
    operator = match["p"] or ""
    return match.lastgroup, "<" if operator == "less than" else operator if operator in tuple("<>≤≥") else "="


@lru_cache(maxsize=8192)
def interval_kind(gap: str) -> str | None:
    match = _INTERVAL_KIND.search(gap)
    return match and match.lastgroup


@lru_cache(maxsize=2048)
def measure(cased_gap: str) -> str | None:
    """The ratio that the text names last. A spelled-out name beats the letters: "hazard ratio [RR]"."""
    found = _MEASURE.finditer(cased_gap) if "R" in cased_gap or "rat" in cased_gap or "elative" in cased_gap else ()
    match = max(found, key=lambda match: ("R" not in match[0][-2:], match.start()), default=None)
    return match and match.lastgroup


def is_adjective(lower: str, end: int, stop: int) -> bool:
    """Whether a time describes something else ("5-year survival") and is not itself the result."""
    if "." in lower[max(0, end - 3) : end] or lower.startswith(" median", stop):
        return False
    return (lower[end] == "-" and lower[stop - 1] != "s") or bool(_ADJECTIVE.match(lower, stop))
