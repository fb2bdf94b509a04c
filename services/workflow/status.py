"""Counts of rows and money, for `status` and the operations page."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from models.bulk import among
from models.llm_call import LlmCall, Outcome, Spend
from models.publication import Publication
from models.run import Run
from models.step_result import State, StepResult
from services.workflow.registry import Entry, Registry


@dataclass
class StepStatus:
    entry: Entry
    rows: Counter[str] = field(default_factory=Counter)
    stale: int = 0
    calls: int = 0
    # Answers with a fatal problem, such as a dropped subgroup.
    rejected: int = 0
    cost_usd: float = 0


@dataclass(frozen=True)
class SpendLine:
    step: str
    model: str
    calls: int
    input_tokens: int
    output_tokens: int
    cost_usd: float
    today_usd: float


def count_publications(session: Session, ids: Collection[int] | None = None) -> int:
    shown = select(func.count()).where(~Publication.hidden, ~Publication.confidential)
    return session.scalar(shown if ids is None else shown.where(among(Publication.id, ids))) or 0


def step_statuses(
    session: Session, versions: Mapping[str, str], ids: Collection[int] | None = None
) -> list[StepStatus]:
    """`versions` has each model step's current one. `ids` narrows the rows, but not the money, to publications."""
    registry = Registry.load(session)
    statuses = {
        entry.name: StepStatus(entry) for entry in (registry if ids is None else registry.for_subject(Publication))
    }
    groups = StepResult.step, StepResult.state, StepResult.version
    counted = select(*groups, func.count()).group_by(*groups)
    for step, state, version, rows in session.execute(
        counted if ids is None else counted.where(among(StepResult.subject_id, ids))
    ):
        if status := statuses.get(step):
            status.rows[state] += rows
            status.stale += rows if state is State.DONE and version not in (None, versions.get(step)) else 0
    rejected = select(LlmCall.step, func.count()).where(LlmCall.outcome == Outcome.REJECTED).group_by(LlmCall.step)
    for step, calls in session.execute(rejected):
        if status := statuses.get(step):
            status.rejected = calls
    for line in spend_lines(session):
        if status := statuses.get(line.step):
            status.calls += line.calls
            status.cost_usd += line.cost_usd
    return [status for status in statuses.values() if status.entry.settings.in_use or status.rows]


def spend_lines(session: Session) -> list[SpendLine]:
    today = func.coalesce(func.sum(Spend.cost_usd).filter(Spend.day == datetime.now(UTC).date()), 0)
    sums = [func.sum(column) for column in (Spend.calls, Spend.input_tokens, Spend.output_tokens, Spend.cost_usd)]
    rows = session.execute(select(Spend.step, Spend.model, *sums, today).group_by(Spend.step, Spend.model))
    return [
        SpendLine(step, model, int(n), int(read), int(written), *usd) for step, model, n, read, written, *usd in rows
    ]


def failure_causes(session: Session, ids: Collection[int] | None = None) -> list[tuple[str, str, int]]:
    """Each step and cause with its number of rows, commonest first."""
    cause = func.split_part(StepResult.reason, ":", 1).label("cause")
    failed = select(StepResult.step, cause, func.count()).where(StepResult.state == State.FAILED)
    failed = failed if ids is None else failed.where(among(StepResult.subject_id, ids))
    rows = session.execute(failed.group_by(StepResult.step, cause).order_by(func.count().desc(), StepResult.step))
    return [(step, cause, count) for step, cause, count in rows]


def recent_runs(session: Session, stall_timeout: float, ended: int = 8) -> list[tuple[Run, bool]]:
    """Those that have not ended and the last that have, each with whether it has shown signs of life."""
    is_alive = Run.ended_at.is_(None) & (Run.seen_at > func.now() - timedelta(seconds=stall_timeout))
    last = select(Run.id).where(Run.ended_at.is_not(None)).order_by(Run.id.desc()).limit(ended)
    runs = select(Run, is_alive).where(Run.ended_at.is_(None) | Run.id.in_(last))
    return [(run, alive) for run, alive in session.execute(runs.order_by(is_alive.desc(), Run.id.desc()))]
