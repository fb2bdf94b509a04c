"""Checks of doses and sample sizes."""

from services.checks.facts import PublicationFacts
from services.checks.numbers import printed_numbers, shown
from services.checks.report import DesignProblem


def check_design(publication: PublicationFacts) -> list[DesignProblem]:
    """The doses and sample sizes in `design` and `arms` that the title and abstract do not give."""
    numbers = printed_numbers(f"{publication.title or ''}\n{publication.abstract}")
    claims: list[tuple[str, float | None, int | None, int | None]] = []
    if publication.design:
        claims.append(("participants", publication.design.participants, None, None))
    for a, arm in enumerate(publication.arms):
        claims.append(("n", arm.n, a, None))
        for i, drug in enumerate(arm.interventions):
            claims += [(key, getattr(drug, key), a, i) for key in ("dose", "dose_min", "dose_max", "rp2d")]
    return [
        DesignProblem(key, f"{key} {shown(value)} is not printed in the text.", a, i)
        for key, value, a, i in claims
        if value is not None and not any(number.reads_as(value) for number in numbers)
    ]
