"""Finds printed results that no fact covers. Each one costs a re-ask, so only plain cases are listed."""

import re

from services.checks.attribution import Attribution
from services.checks.facts import Fact
from services.checks.naming.endpoint_names import RESPONSE, SURVIVAL, standard_endpoints
from services.checks.naming.toxicities import TOXICITY
from services.checks.placement import Spot
from services.checks.reading import cues
from services.checks.reading.figures import TIME_UNITS
from services.checks.reading.results import RATIOS, Result
from services.checks.reading.sentence import Sentence
from services.checks.reading.series import Series
from services.checks.reading.text import Text
from services.checks.report import Omission

_MAY_HOLD_RESULT = re.compile(r"[%0-9](?:(?<=%)| ?(?:month|percent)|\.\d)")
_HEADING = re.compile(r"([A-Za-z][A-Za-z ,&/]{3,40}):")
_RESULTS_HEADING = re.compile(r"result|finding")
_OTHER_HEADING = re.compile(
    r"background|purpose|objective|introduction|importance|aim|method|design|outcome|conclu|interpret"
)
_NOT_A_FINDING = re.compile(
    r"""\b(?:power|powered|to\ detect|hypothes\w+|assum\w+|sample\ size|margin|threshold|boundary|considered|designed
        | previous(?:ly)?\ (?:report|stud|show|publish)\w*
        | historical|expected|target\w*|aimed|would|defined\ as|baseline)\b""",
    re.VERBOSE,
)
_FOLLOW_UP = re.compile(r"follow-up (?:was|of) (?!.*\b(?:was|were)\b)")
_TIMED = SURVIVAL | {"TTP", "TTF", "DOR"}


def find_omissions(text: Text, facts: list[Fact], attribution: Attribution) -> list[Omission]:
    # A number that some fact holds is no omission, even where the text repeats it or the fact is flagged.
    covered = {fact.get(key) for fact in facts for key in ("value", "percent")}
    return [
        _omission(sentence, result, text.source)
        for sentence in _findings(text)
        if sentence in attribution.claimed_sentences or _names_a_finding(sentence)
        if any(r not in attribution.claims and r.estimate and r.estimate.value not in covered for r in sentence.results)
        for series in attribution.series(sentence)
        for result in series.results
        if result.estimate and result not in attribution.claims and result.estimate.value not in covered
        if _is_finding(Spot(sentence, result), series, attribution)
    ]


def _findings(text: Text) -> list[Sentence]:
    """The sentences that may report the study's own results. An abstract with no headings opens with others' work."""
    found, reporting = [], None
    for sentence in text.sentences:
        heading = ":" in sentence.lower and _HEADING.match(sentence.lower)
        if heading and (_RESULTS_HEADING.search(heading[1]) or _OTHER_HEADING.search(heading[1])):
            reporting = bool(_RESULTS_HEADING.search(heading[1]))
        past_opening = sentence.index >= min(2, len(text.sentences) // 3)
        if (past_opening if reporting is None else reporting) and _MAY_HOLD_RESULT.search(sentence.lower):
            found.append(sentence)
    return found


def _names_a_finding(sentence: Sentence) -> bool:
    """Spares reading the numbers of a sentence about, say, the patients' ages."""
    return bool(standard_endpoints(sentence.lower) or TOXICITY.find(sentence.lower) or cues.measure(sentence.cased))


def _is_finding(spot: Spot, series: Series, attribution: Attribution) -> bool:
    sentence, result = spot
    if result.is_aside or _NOT_A_FINDING.search(sentence.lower, 0, result.end + 40):
        return False
    if result.measure in RATIOS:
        return True
    if result.compares:
        return False
    if any(member in attribution.claims and member.unit == result.unit for member in series.results):
        return not result.is_bare
    if _is_like_a_fact(spot, attribution):
        return True
    endpoint = attribution.binding(attribution.endpoints, spot)
    if endpoint and _is_beside(endpoint.mentions[-1].start, endpoint.mentions[-1].end, series):
        codes = endpoint.mentions[-1].labels if endpoint.mentions[-1].firm else frozenset()
        if result.unit in TIME_UNITS:
            return bool(codes & _TIMED) and not _FOLLOW_UP.search(sentence.lower, 0, result.start)
        return result.unit == "percent" and bool(codes & (SURVIVAL | RESPONSE)) and "death" not in codes
    toxicities = TOXICITY.find(sentence.lower[: series.start]) if result.unit == "percent" else ()
    return any(_is_beside(start, end, series) for start, end, _ in toxicities)


def _is_like_a_fact(spot: Spot, attribution: Attribution) -> bool:
    """Whether it is printed just like a result of the same sentence that a fact does cover."""
    sentence, result = spot

    def shape(each: Result) -> tuple[str | None, bool, bool, bool]:
        return each.unit, bool(each.count), bool(each.intervals), sentence.brackets.around(each.start)[0] >= 0

    unit, *marks = shape(result)
    if not unit or not any(marks) or (unit != "percent" and "follow" in sentence.lower):
        return False
    return any(other in attribution.claims and shape(other) == shape(result) for other in sentence.results)


def _is_beside(start: int, end: int, series: Series) -> bool:
    return 0 <= series.start - end <= 25 or 0 <= start - series.end <= 25


def _omission(sentence: Sentence, result: Result, source: str) -> Omission:
    start, end = sentence.offset + result.start, sentence.offset + result.end
    return Omission(
        source[start:end], start, end, source[sentence.offset : sentence.offset + len(sentence.cased)].strip()
    )
