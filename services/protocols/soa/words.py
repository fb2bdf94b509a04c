"""The words and signs by which the parts of a schedule are known, whoever wrote it."""

import re


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


TICKS = "✓✔√✗✘✕✖☒☑●◆♦■○◯◉⚫⬤▲Χχ"
SIGN = rf"[x×•·▪{TICKS}]"
UNIT = r"(?:day|week|wk|month|year|hour|hr|minute|min)s?"

MARK = _pattern(rf"[(\[]? {SIGN} [)\]]?")
"""A whole cell that is only a mark."""

STARTS_WITH_MARK = _pattern(rf"[(\[]? [x×{TICKS}] (?: $ | [\s()\[\],;→] | [-–—]{{2}} )")

NOTHING = _pattern(r"[-–—−_.\s□☐]* | n/?a | n\.a\. | no | not\ (?:applicable|required|done)")
"""A whole cell that says that nothing is done."""

TITLE = _pattern(
    r"""schedules?\s+(?:of|for)\s+(?:[\w/,-]+\s+){0,4}?
        (?:activit|assessment|event|procedure|evaluation|visit|observation|test|sampl|investigation|examination)
    | (?:study|trial|visit|assessments?|events?|evaluations?|sampling|activit\w+|procedures?|collection)
        \s+(?:schedule|calendar)
    | times?\s+(?:and|&)\s+events? | flow\s*-?(?:chart|sheet) | \bSoA\b
    | (?:study|trial)\s+(?:plan|parameters|activities)\b | procedural\s+outline
    | (?:table|calendar)\s+of\s+(?:study\s+)?(?:events|assessments|activities|procedures)"""
)

CAPTION = _pattern(r"(?:table|appendix|attachment|figure)\s+(?:[\w.-]*\d|[A-Z]{1,4}\b)")

NUMBERED_HEADING = re.compile(r"\d{1,2}(?:\.\d+)*\.?\s+[A-Z][A-Za-z]{2}")

CONTINUED = _pattern(r"[(\[]?\b(?:continued|cont[’']?d|cont|concluded|page\ \d+\ of\ \d+)\b\.?[)\]]?")

OCCASION = _pattern(
    r"""\b[a-z]{0,5}\d{1,3}(?!\d) | screen | baseline
    | \bpre-?\s?(?:study|treat|dose|op|reg|therapy) | randomi | enrol | run-?in | lead-?in
    | follow | \bend\ of | \boff[-\s](?:study|treat) | \b(?:on|post)-?\s?(?:study|treat|dose) | discontinu | terminat
    | withdraw | unscheduled | wash | progression | surviv | check-?(?:in|out) | admission | discharge | \bevery\b
    | registration | relapse | \bprior\ to | \b(?:daily|weekly|monthly|annual)
    | \b(?:eo[ts]|e[td]|fu|uns|scr|bl)\b"""
)
"""Found in the header of a visit."""

SCALE = _pattern(
    rf"""\b(?:{UNIT}|visits?|cycles?|windows?|time\s?(?:points?)?|timing|periods?|phases?|epochs?|stage
    |tolerance|duration|interval)\b"""
)
"""Found in the caption of a header row."""

WINDOW_CAPTION = _pattern(r"window | tolerance | deviation | variance | allow | ± | \+/-")

PROCEDURES = _pattern(r"procedure | assessment | activit | evaluation | \btests?\b | parameter | examination")

NOTES = _pattern(
    r"""(?:(?:protocol|csp|additional|for|see|in)\s+)*
    (?:(?:foot)?notes?|comments?|remarks?|instructions?|details|information|sections?|references?|ref\b)"""
)
"""Starts the header of a column that explains the rows."""


def is_mark(text: str) -> bool:
    return bool(MARK.fullmatch(text) or STARTS_WITH_MARK.match(text))


def key(text: str) -> str:
    """What is left of a text when two printings of it are compared."""
    return re.sub(r"[^\w±+]", "", text.casefold())
