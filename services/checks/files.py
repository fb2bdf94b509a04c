"""Reads a file in the facts format."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pydantic import ValidationError

from services.checks.facts import PublicationFacts


class BadLine(NamedTuple):
    number: int
    reason: str

    def __str__(self) -> str:
        return f"line {self.number}: {self.reason}"


def read_facts(lines: Iterable[str]) -> Iterator[PublicationFacts | BadLine]:
    """One publication for each line that is not blank, or what is wrong with that line."""
    for number, line in enumerate(lines, start=1):
        if line.strip():
            try:
                yield PublicationFacts.model_validate_json(line)
            except ValidationError as error:
                yield BadLine(number, _reason(error))


def _reason(error: ValidationError) -> str:
    first = error.errors()[0]
    if not first["loc"]:
        return f"{first['msg']}. Each line must be one whole JSON object."
    return f"{'.'.join(map(str, first['loc'][:3]))}: {first['msg']}."
