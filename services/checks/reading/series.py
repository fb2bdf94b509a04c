"""Results printed side by side, such as "4.1 vs 6.2 months" or "30%, 25% and 10%, respectively"."""

from collections.abc import Container
from dataclasses import dataclass

from services.checks.reading.results import JOINED, Result
from services.checks.reading.sentence import Sentence


@dataclass(slots=True, eq=False)
class Series:
    """Most have one member. `versus` holds the index of each member that follows a "vs"."""

    results: list[Result]
    versus: list[int]
    start: int
    end: int
    compares: bool

    def places(self, names: int, contrasted: bool) -> list[int] | None:
        """Which of so many names each member takes, if the series has their shape.

        "a vs b and c vs d" has two shapes: the contrasted names alternate, and the other names take a pair each.
        """
        size = len(self.results)
        if size == names:
            return list(range(size))
        if size == 2 * len(self.versus) > 2 and self.versus == list(range(1, size, 2)):
            run = 2
        elif size > 2 and [size / 2] == self.versus:
            run, contrasted = size // 2, not contrasted
        else:
            return None
        places = [index % run if contrasted else index // run for index in range(size)]
        return places if places[-1] + 1 == names else None


def read_series(sentence: Sentence, claimed: Container[Result], ignored: Container[Result] = ()) -> list[Series]:
    """The sentence's results in series. A number that looks like no result counts only where a fact claims it."""
    found: list[Series] = []
    for result in sentence.results:
        if result not in claimed and (result.is_aside or result in ignored or not (result.estimate or result.p)):
            continue
        joint = JOINED.fullmatch(sentence.lower, found[-1].end, result.start) if found else None
        if joint and _alike(found[-1].results[-1], result, sentence):
            if joint["versus"]:
                found[-1].versus.append(len(found[-1].results))
            found[-1].results.append(result)
            found[-1].end = result.end
        else:
            found.append(Series([result], [], result.start, result.end, result.compares))
    return [series for series in found if series.versus or any(r in claimed or not r.is_bare for r in series.results)]


def first_in_series(sentence: Sentence, result: Result) -> Result:
    """The 17 of "17 and 48 months": what is said before it is said of both."""
    for other in reversed(sentence.results):
        if other.end <= result.start and JOINED.fullmatch(sentence.lower, other.end, result.start):
            result = other
    return result


def _alike(first: Result, second: Result, sentence: Sentence) -> bool:
    if sentence.brackets.around(first.start) != sentence.brackets.around(second.start):
        return False
    if first.compares or second.compares:
        return first.compares == second.compares and first.measure == second.measure
    if first.estimate and first.estimate.start > first.start and first.count and first.estimate.gap.count(" ") > 3:
        return False  # it holds its own name: "4 cases of rash (1%)"
    if first.unit and second.intervals and not second.unit:
        return False  # an unnamed ratio
    return first.unit == second.unit or not (first.unit and second.unit) or "respective" in sentence.lower
