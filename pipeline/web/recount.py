"""Counting every row of a large database takes longer than a page may, so it is done beside the pages."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from datetime import UTC, datetime
from threading import Lock

from services.workflow.status import StepStatus

PATIENCE = 0.15


@dataclass(frozen=True)
class Counted:
    publications: int
    steps: dict[str, StepStatus]
    at: datetime = field(default_factory=lambda: datetime.now(UTC))


class Recount:
    def __init__(self) -> None:
        self._worker, self._lock = ThreadPoolExecutor(1), Lock()
        self._counting: Future[Counted] | None = None
        self._last: Counted | None = None

    def latest(self, count: Callable[[], Counted]) -> Counted | None:
        """A new count if it comes quickly, or else the one before, if there is any."""
        with self._lock:
            if not self._counting or self._counting.done():
                if self._counting and not self._counting.exception():
                    self._last = self._counting.result()
                self._counting = self._worker.submit(count)
            counting = self._counting
        return counting.result() if wait([counting], PATIENCE).done else self._last
