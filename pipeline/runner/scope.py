"""Which subjects a run may work on."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from sqlalchemy import ColumnElement, Text, and_, cast, false, literal, true
from sqlalchemy.dialects.postgresql import INT8MULTIRANGE

from models.step_result import StepResult


class Scope:
    """All subjects or the given ones, and of those at most `limit`: the first that the run claims."""

    def __init__(self, ids: Iterable[int] | None = None, limit: int | None = None) -> None:
        self.limit = limit
        self._admitted: set[int] = set()
        self.condition: ColumnElement[bool] = true() if ids is None else _within(ids)

    @property
    def room(self) -> int | None:
        """How many more subjects may be admitted."""
        return None if self.limit is None else self.limit - len(self._admitted)

    def admit(self, ids: Sequence[int]) -> Sequence[int]:
        """Those of the ids that fit under the limit."""
        if self.room:
            self._admitted.update([id for id in ids if id not in self._admitted][: self.room])
            if not self.room:
                self.condition = _within(self._admitted)
        return ids if self.limit is None else [id for id in ids if id in self._admitted]


def _within(ids: Iterable[int]) -> ColumnElement[bool]:
    """As ranges: a file's rows mostly have consecutive ids, so a large file still makes a short parameter."""
    ordered = sorted(set(ids))
    if not ordered:
        return false()
    runs = ([id for _, id in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]))
    ranges = cast(literal("{" + ",".join(f"[{run[0]},{run[-1]}]" for run in runs) + "}", Text), INT8MULTIRANGE)
    return and_(StepResult.subject_id.between(ordered[0], ordered[-1]), StepResult.subject_id.bool_op("<@")(ranges))
