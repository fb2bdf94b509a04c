"""Reads JSON Lines files, naming each line that cannot be read and going on with the rest."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from services.text import decode, lines_of

Model = TypeVar("Model", bound=BaseModel)


class BadLine(NamedTuple):
    number: int
    reason: str

    def __str__(self) -> str:
        return f"line {self.number}: {self.reason}"


def read_lines(data: bytes, model: type[Model]) -> Iterator[Model | BadLine]:
    """For each line that is not blank, its record or what is wrong with it."""
    return (read_line(line, model) for line in numbered_lines(data))


def numbered_lines(data: bytes) -> list[tuple[int, str]]:
    return [(number, line) for number, line in enumerate(lines_of(decode(data)), start=1) if line.strip()]


def read_line(line: tuple[int, str], model: type[Model]) -> Model | BadLine:
    try:
        return model.model_validate_json(line[1])
    except ValidationError as error:
        return BadLine(line[0], _reason(error))


def _reason(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] in ("json_invalid", "model_type") and not first["loc"]:
        return "not a JSON object. Put each publication on one line."
    place = ".".join(map(str, first["loc"][:3]))
    return f"{place}{': ' if place else ''}{first['msg'].removeprefix('Value error, ')}."
