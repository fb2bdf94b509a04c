"""Pushes readiness: after any change to subjects, works out which of their steps are pending.

Searching for ready rows would cost seconds a poll on a large database; looking at what changed costs milliseconds.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, case, delete, null, select
from sqlalchemy.orm import Session

from models.base import Subject
from models.bulk import among, insert_rows
from models.publication import Publication
from models.step_result import UNSETTLED, State, StepResult
from services.step import Condition, Exclude
from services.workflow.registry import Entry, Registry
from services.workflow.subjects import retract


class Flow(IntEnum):
    """What a step's row means for the steps after it. Of several, the greatest holds."""

    OPEN = 0
    WAIT = 1
    CLOSED = 2


class _Row(NamedTuple):
    state: State
    reason: str | None
    source_hash: int
    input_hash: int
    output_hash: int | None


def flow_after(entry: Entry, state: State) -> Flow:
    if state in (State.DONE, State.SKIPPED) or (entry.step.can_skip and state in (State.FAILED, State.DISABLED)):
        return Flow.OPEN
    return Flow.CLOSED if state in (State.EXCLUDED, State.FAILED) else Flow.WAIT


def advance(
    session: Session, ids: Collection[int], subject: type[Subject] = Publication, *, recheck: bool = False
) -> None:
    """Call it in every transaction that adds, finishes or corrects subjects. It locks them.

    A step becomes pending when it is newly ready or its input has changed. What a step wrote is retracted when the
    subject's text changes or a gate closes. `recheck` asks the conditions even where the input is the same.
    """
    if ids:
        session.flush()
        entries = Registry.load(session).for_subject(subject)
        walk = _Walk(session, subject, ids, entries, recheck)
        for entry in entries:
            walk.visit(entry)


class _Walk:
    """One pass over the steps, earliest first. Each step's changes are stored before the next one's are decided."""

    def __init__(
        self, session: Session, subject: type[Subject], ids: Collection[int], entries: Sequence[Entry], recheck: bool
    ) -> None:
        self.session = session
        self.recheck = recheck
        sources = [getattr(subject, name) for name in sorted({entry.step.source for entry in entries})]
        locking = select(subject.id, subject.hidden, *sources).where(among(subject.id, ids)).order_by(subject.id)
        self.subjects = {row.id: row for row in session.execute(locking.with_for_update(key_share=True))}
        self.hidden = {id for id, row in self.subjects.items() if row.hidden}

        self.rows: defaultdict[str, dict[int, _Row]] = defaultdict(dict)
        columns = [getattr(StepResult, name) for name in ("step", "subject_id", *_Row._fields)]
        for step, id, *values in session.connection().execute(
            select(*columns).where(among(StepResult.subject_id, ids))
        ):
            self.rows[step][id] = _Row(*values)
        # For each step visited, the subjects that may pass it and those that never will. The rest wait.
        self.open: dict[str, set[int]] = {}
        self.closed: dict[str, set[int]] = {}

    def visit(self, entry: Entry) -> None:
        after, rows = entry.step.after, self.rows[entry.name]
        ready = (self.subjects.keys() - self.hidden).intersection(*(self.open[name] for name in after))
        closed = set[int]().union(*(self.closed[name] for name in after))
        self._drop(entry, [id for id, row in rows.items() if id in closed or self._is_revised(entry, id, row)])

        due = ready if entry.settings.in_use else set()
        changes = {
            id: row._replace(state=State.WAITING)
            for id, row in rows.items()
            if row.state in UNSETTLED and id not in due
        }
        self._store(entry, changes | self._decide(entry, due))

        flows = {state: flow_after(entry, state) for state in State}
        self.open[entry.name] = ready - {id for id in due if flows[rows[id].state] is not Flow.OPEN}
        self.closed[entry.name] = closed | {id for id in due if flows[rows[id].state] is Flow.CLOSED}

    def _is_revised(self, entry: Entry, id: int, row: _Row) -> bool:
        return id not in self.hidden and row.source_hash != getattr(self.subjects[id], entry.step.source)

    def _decide(self, entry: Entry, ids: set[int]) -> dict[int, _Row]:
        """The new rows of ready subjects, for those that need one."""
        rows = self.rows[entry.name]
        earlier = [self.rows[name] for name in entry.ancestors if self.rows[name]]
        wanted = State.PENDING if entry.settings.enabled else State.DISABLED
        fresh: dict[int, _Row] = {}
        for id in ids:
            source = input_hash = getattr(self.subjects[id], entry.step.source)
            for others in earlier:
                if (other := others.get(id)) and other.output_hash:
                    input_hash ^= other.output_hash
            row = rows.get(id)
            if row is None or row.input_hash != input_hash or row.state is State.WAITING or self.recheck:
                fresh[id] = _Row(wanted, None, source, input_hash, row.output_hash if row else None)

        for id, condition in self._conditions_met(entry, fresh).items():
            state = State.EXCLUDED if isinstance(condition, Exclude) else State.SKIPPED
            fresh[id] = fresh[id]._replace(state=state, reason=condition.because, output_hash=None)
        return {id: new for id, new in fresh.items() if not _still_holds(rows.get(id), new)}

    def _conditions_met(self, entry: Entry, ids: Collection[int]) -> dict[int, Condition]:
        conditions, first_met = _conditions_of(entry)
        if not (ids and conditions):
            return {}
        subject = entry.step.subject
        found = self.session.execute(select(subject.id, first_met).where(among(subject.id, ids)))
        return {id: conditions[index] for id, index in found if index is not None}

    def _drop(self, entry: Entry, ids: list[int]) -> None:
        if ids:
            dropped = {id: self.rows[entry.name].pop(id) for id in ids}
            retract(self.session, entry.step, [id for id, row in dropped.items() if row.output_hash is not None])
            statement = delete(StepResult).where(StepResult.step == entry.name, among(StepResult.subject_id, ids))
            self.session.execute(statement, execution_options={"synchronize_session": False})

    def _store(self, entry: Entry, changes: dict[int, _Row]) -> None:
        rows = self.rows[entry.name]
        had_output = (id for id in changes if id in rows and rows[id].output_hash is not None)
        retract(self.session, entry.step, [id for id in had_output if changes[id].output_hash is None])
        values = [{"subject_id": id, "step": entry.name, **row._asdict()} for id, row in sorted(changes.items())]
        insert_rows(self.session, StepResult, values, _REPLACE)
        rows.update(changes)


# Clearing job_id takes the row from a job that is working on its former input.
_REPLACE = """
    ON CONFLICT (subject_id, step) DO UPDATE SET
        state = excluded.state, reason = excluded.reason, input_hash = excluded.input_hash,
        output_hash = excluded.output_hash, job_id = NULL, not_before = NULL, crashes = 0, updated_at = now()
"""


def _still_holds(old: _Row | None, new: _Row) -> bool:
    if old is None or old.input_hash != new.input_hash:
        return False
    if new.state is State.PENDING:
        return old.state in (State.DONE, State.FAILED, *UNSETTLED)
    if new.state is State.DISABLED:
        # Work that is done or being paid for outlives the switch.
        return old.state in (State.DONE, State.FAILED, State.RUNNING, State.BATCHED, State.DISABLED)
    return old == new


@cache
def _conditions_of(entry: Entry) -> tuple[Sequence[Condition], ColumnElement[Any]]:
    conditions = entry.step.conditions()
    whens = [(condition.when, index) for index, condition in enumerate(conditions)]
    return conditions, case(*whens) if whens else null()
