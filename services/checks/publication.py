"""Checks every fact of one publication against its abstract."""

from services.checks.design import check_design
from services.checks.facts import PublicationFacts
from services.checks.numbers import printed_numbers, shown
from services.checks.quotes import Source
from services.checks.report import FactCheck, Report


def check_publication(publication: PublicationFacts) -> Report:
    """A check for each fact, in the order of `publication.facts()`, with omissions and design problems."""
    source, checks = Source(publication.abstract), []
    for kind, index, fact in publication.facts():
        check = FactCheck(kind, index, quote=source.locate(fact.quote or ""))
        checks.append(check)
        if not check.quote:
            check.problems.append("The quote is not in the abstract. Copy one unbroken piece of it exactly.")
            continue
        check.arm_support = "not_contradicted" if fact.arm else None
        numbers = printed_numbers(check.quote.text)
        for key in ("value", "low", "high", "percent", "n", "p"):
            value = getattr(fact, key, None)
            if isinstance(value, float) and value and not any(number.reads_as(value) for number in numbers):
                check.problems.append(f"{key} {shown(value)} is not printed in the quote.")
    return Report(checks, [], check_design(publication))
