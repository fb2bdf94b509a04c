"""Gives a verdict to a part of an answer that rests on one quote."""

from collections.abc import Sequence
from typing import Any

from services.checks.numbers import printed_numbers
from services.checks.quotes import Source


def with_verdict(
    source: Source, quote: str | None, numbers: Sequence[float], problems: Sequence[str]
) -> dict[str, Any]:
    """The quote must be in the source and, if there are `numbers`, print at least one of them."""
    found = source.locate(quote or "")
    if found is None:
        problems = [*problems, "The quote is not in the abstract. Copy one unbroken piece of it exactly."]
    elif numbers and not any(printed.reads_as(number) for printed in printed_numbers(found.text) for number in numbers):
        problems = [*problems, f"The quote does not print {' or '.join(f'{number:g}' for number in numbers)}."]
    return {
        "evidence_quote": found.text if found else quote,
        "quote_start": found and found.start,
        "quote_end": found and found.end,
        "problems": list(problems),
        "verdict": "flagged" if problems else "verified",
    }
