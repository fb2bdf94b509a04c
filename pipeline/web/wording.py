"""The templates' filters. Each gives plain text, which the template escapes."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

from services.checks.numbers import shown
from services.exports.facts import as_fact
from services.exports.wording import figures_of, what_of, who_of


def counted(number: int, noun: str = "") -> str:
    """Such as "1,200 facts"."""
    return f"{number:,} {noun}{'s' if noun and number != 1 else ''}".strip()


def unless_zero(number: int) -> str:
    return f"{number:,}" if number else ""


def total(rows: Counter[str], states: Iterable[str]) -> int:
    return sum(rows[state] for state in states)


def usd(amount: float) -> str:
    return f"${amount:,.4f}" if 0 < amount < 0.01 else f"${amount:,.2f}"


def when(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def indented(answer: str) -> str:
    """A model's answer, which need not be JSON."""
    try:
        return json.dumps(json.loads(answer), indent=2, ensure_ascii=False)
    except (ValueError, RecursionError):
        return answer


FILTERS: dict[str, Callable[..., Any]] = {
    **{function.__name__: function for function in (counted, unless_zero, total, usd, when, indented, shown, as_fact)},
    "what": what_of,
    "who": who_of,
    "figures": figures_of,
}
