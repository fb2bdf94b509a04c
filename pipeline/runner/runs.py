"""A process's row in `runs`."""

import getpass
import os
import socket
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import structlog
from sqlalchemy import func, update
from sqlalchemy.orm import Session

from models.run import Run
from pipeline.runner.store import Stored

log = structlog.get_logger()


@dataclass
class Tally:
    """What a run has done so far."""

    counts: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # The first few, to show.
    failures: list[Stored] = field(default_factory=list)
    calls: int = 0
    cost_usd: float = 0
    stopped_because: str | None = None

    def add(self, rows: Iterable[Stored]) -> None:
        for row in rows:
            self.counts[row.step]["failed" if row.failure else "done"] += 1
            if row.failure:
                # What follows the colon may quote the document.
                log.warning("row_failed", step=row.step, record=row.label, cause=row.failure.partition(":")[0])
                self.failures = [*self.failures, row][:10]

    def total(self, *states: str) -> int:
        return sum(counts[state] for counts in self.counts.values() for state in states)

    def columns(self) -> dict[str, Any]:
        counts = {step: dict(states) for step, states in self.counts.items()}
        return {"counts": counts, "cost_usd": self.cost_usd, "stopped_because": self.stopped_because}


def this_host() -> str:
    """Containers may share a host name and still not see each other's processes."""
    with suppress(OSError):
        return f"{socket.gethostname()} {os.readlink('/proc/self/ns/pid')}"  # noqa: PTH115
    return socket.gethostname()


def this_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return str(os.getuid())


def start_run(session: Session, command: str) -> int:
    run = Run(command=command, user=this_user(), host=this_host(), pid=os.getpid())
    session.add(run)
    session.flush()
    return run.id


def save_run(session: Session, run_id: int, columns: dict[str, Any], *, ended: bool = False) -> None:
    ending = {"ended_at": func.now(), "reserved_usd": 0} if ended else {"ended_at": None}
    session.execute(update(Run).where(Run.id == run_id).values(seen_at=func.now(), **columns, **ending))
