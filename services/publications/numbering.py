"""Checks an answer that refers to a numbered list."""

from collections.abc import Iterable


def misnumbered(what: str, numbers: Iterable[int], listed: int) -> list[str]:
    given = sorted(numbers)
    if given == list(range(1, listed + 1)):
        return []
    return [f"Answer for each {what} from 1 to {listed} exactly once. You gave {given}."]
