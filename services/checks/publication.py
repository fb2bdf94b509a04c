"""Checks every fact of one publication against its abstract."""

from functools import partial
from itertools import islice

from services.checks.arithmetic import check_grades, check_sums
from services.checks.attribution import Attribution
from services.checks.design import design_problems
from services.checks.direction import DECISIVE, Directions
from services.checks.facts import AdverseEvent, Comparison, Fact, Measurement, PublicationFacts
from services.checks.numbers import shown
from services.checks.omissions import find_omissions
from services.checks.placement import Spot, place
from services.checks.quotes import Quote, Source
from services.checks.reading.results import RATIOS
from services.checks.reading.text import Text
from services.checks.report import FactCheck, Report
from services.checks.slots import Quoted

# A short quote may stand in several places; this many are tried.
MOST_OCCURRENCES = 4
# Each fact is held against every result in its quote, so a longer one is refused.
LONGEST_QUOTE = 5000


def check_publication(publication: PublicationFacts) -> Report:
    """A check for each fact, in the order of `publication.facts()`, with omissions and design problems."""
    text, source = Text(publication.abstract), Source(publication.abstract)
    listed = publication.facts()
    facts, checks = [fact for _, _, fact in listed], [FactCheck(kind, index, [], []) for kind, index, _ in listed]
    quoted = {words: _quoted(words, source, text) for words in {fact.quote for fact in facts}}
    places = [_find(fact, check, quoted[fact.quote]) for fact, check in zip(facts, checks, strict=True)]
    attribution = Attribution(text, publication, [(f, list(p)) for f, p in zip(facts, places, strict=True)])
    placed = [
        (fact, check, _attribute(fact, check, spots, attribution))
        for fact, check, spots in zip(facts, checks, places, strict=True)
        if spots
    ]
    _check_together(placed, attribution)
    return Report(checks, find_omissions(text, facts, attribution), design_problems(publication, text), text)


def _quoted(words: str | None, source: Source, text: Text) -> list[Quoted]:
    if not words or len(words) > LONGEST_QUOTE:
        return []
    return [Quoted(quote, text) for quote in islice(source.occurrences(words), MOST_OCCURRENCES)]


def _find(fact: Fact, check: FactCheck, quotes: list[Quoted]) -> dict[Spot, Quote]:
    """The results that the fact may be reporting, each with the quote that holds it."""
    if not quotes:
        wrong = "The quote is not in the text." if fact.quote else "The fact has no quote."
        if len(fact.quote or "") > LONGEST_QUOTE:
            wrong = f"The quote is over {LONGEST_QUOTE:,} characters long."
        check.problems.append(f"{wrong} Copy one unbroken piece of the text that holds the fact's numbers.")
        return {}
    found: dict[Spot, Quote] = {}
    for quoted in reversed(quotes):
        spots, problems = place(fact, quoted)
        found = dict.fromkeys(spots, quoted.quote) | found
    check.quote = quotes[0].quote
    if not found:
        check.problems += problems
        check.arm_support = "not_contradicted" if fact.arm and not check.problems else None
    return found


def _attribute(fact: Fact, check: FactCheck, places: dict[Spot, Quote], attribution: Attribution) -> Spot:
    """Settle on the result that fits best, where the quote prints the same numbers more than once."""
    tried = [(spot, attribution.problems(fact, spot)) for spot in places]
    if len(tried) > 1:
        tried.sort(key=lambda pair: (len(pair[1]), pair[0].result.is_aside))
    spot, problems = tried[0]
    check.quote = places[spot]
    check.problems += problems.values()
    if "arm" in problems:
        check.arm_support = "contradicted"
    elif fact.arm:
        confirmed = not isinstance(fact, Comparison) and attribution.confirms(attribution.arms, fact, spot)
        check.arm_support = "confirmed" if confirmed else "not_contradicted"
        if not confirmed and (total := fact.get("total")) and attribution.arms.is_too_small(fact.arm, total):
            check.arm_support = "contradicted"
            check.problems.append(f'"{fact.arm}" has fewer than {shown(total)} patients, so this is of another arm.')
    check_sums(fact, spot.result, check)
    return spot


def _check_together(placed: list[tuple[Fact, FactCheck, Spot]], attribution: Attribution) -> None:
    """The checks that hold one fact against others. A flagged fact is no witness."""
    sound = [(fact, check, spot) for fact, check, spot in placed if not check.problems]
    measurements = [(fact, spot) for fact, _, spot in sound if isinstance(fact, Measurement)]
    directions = Directions(attribution.arms, attribution.endpoints, measurements)
    _check_directions([(f, c, s) for f, c, s in sound if isinstance(f, Comparison) and f.arm and f.versus], directions)
    check_grades(
        [
            (fact, check, partial(attribution.confirms, attribution.grades, fact, spot))
            for fact, check, spot in sound
            if isinstance(fact, AdverseEvent)
        ]
    )


def _check_directions(comparisons: list[tuple[Comparison, FactCheck, Spot]], directions: Directions) -> None:
    ratios = []
    for fact, check, spot in comparisons:
        if fact.arm == fact.versus:
            check.problems.append(f'The fact compares "{fact.arm}" with itself.')
        elif (fact.measure or "").upper() in RATIOS:
            ratios.append((fact, check, spot))
    weights = directions.weigh([(fact, spot) for fact, _, spot in ratios])
    for (fact, check, _), (from_text, in_all) in zip(ratios, weights, strict=True):
        if in_all <= -DECISIVE:
            check.arm_support = "contradicted"
            check.problems.append(
                f'This {fact.measure} seems to be of "{fact.versus}" against "{fact.arm}": arm must be the numerator.'
            )
        elif from_text >= DECISIVE:
            check.arm_support = "confirmed"
