"""The steps as this database has them: each class with its row of `workflow_steps`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.base import Subject
from models.bulk import insert_rows
from models.workflow_step import WorkflowStep
from services.errors import WrongCall
from services.hashing import digest
from services.step import ModelStep, Step
from services.workflow import catalog
from services.workflow.builtin import DEFAULT_WORKFLOW, VARIANTS


@dataclass(frozen=True, eq=False)
class Entry:
    step: Step[Any]
    # A copy that belongs to no session.
    settings: WorkflowStep
    # Every step that this one waits for, directly or not.
    ancestors: frozenset[str]

    @property
    def name(self) -> str:
        return self.step.name

    @property
    def asks_model(self) -> bool:
        return isinstance(self.step, ModelStep)

    @property
    def may_run(self) -> bool:
        return self.settings.enabled and not self.settings.paused

    @cached_property
    def routing(self) -> str:
        """A hash of all that decides which rows the step has."""
        settings = self.settings
        return digest(settings.in_use, settings.enabled, self.step.can_skip, self.step.after, self.step.options)


class Registry:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = {entry.name: entry for entry in entries}

    @staticmethod
    def load(session: Session) -> "Registry":
        """Cheap enough for every transaction, which is how running workers see an operator's changes."""
        rows = session.execute(_ALL_SETTINGS)
        settings = tuple((*row[:-1], tuple(row.options.items())) for row in rows)
        return _build(tuple(catalog.step_classes()), settings)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def __getitem__(self, name: str) -> Entry:
        if name not in self._entries:
            close = get_close_matches(name, [*self._entries, *self.workflows], n=1)
            hint = f"Did you mean {close[0]}? " if close else ""
            raise WrongCall(f"There is no step named {name}. {hint}`pipeline steps` lists them.")
        return self._entries[name]

    @property
    def workflows(self) -> list[str]:
        return list(dict.fromkeys(entry.step.workflow for entry in self))

    def for_subject(self, subject: type[Subject]) -> list[Entry]:
        return [entry for entry in self if entry.step.subject is subject]

    def with_later(self, entries: Sequence[Entry]) -> list[Entry]:
        """These steps and those in use that come after any of them."""
        names = {entry.name for entry in entries}
        return [entry for entry in self if entry.settings.in_use and names & {entry.name, *entry.ancestors}]

    def select(self, target: str) -> list[Entry]:
        """The steps in use that a workflow's name stands for, or the one step of that name."""
        if target not in self.workflows:
            return [self[target]]
        base = VARIANTS.get(target, target)
        return [e for e in self if e.settings.in_use and VARIANTS.get(e.step.workflow, e.step.workflow) == base]


def sync(session: Session) -> None:
    """Brings the registry in line with the code, keeping what an operator has set."""
    stored = {row.name: row for row in session.execute(select(*WorkflowStep.__table__.columns))}
    in_use = {DEFAULT_WORKFLOW, *(row.workflow for row in stored.values() if row.in_use)}
    changed = []
    for position, step in enumerate(catalog.step_classes(), 1):
        declared = {
            "position": position,
            "workflow": step.workflow,
            "service_class": f"{step.__module__}:{step.__qualname__}",
            "can_skip": step.can_skip,
        }
        if step.name not in stored or any(getattr(stored[step.name], key) != declared[key] for key in declared):
            initial = {"enabled": step.enabled_by_default, "in_use": step.workflow in in_use}
            changed.append({"name": step.name, **declared, **initial})
    synced = ", ".join(f"{name} = excluded.{name}" for name in ("position", "workflow", "service_class", "can_skip"))
    insert_rows(session, WorkflowStep, changed, f"ON CONFLICT (name) DO UPDATE SET {synced}")


_COLUMNS = [*(column.name for column in WorkflowStep.__table__.columns if column.name != "options"), "options"]
_ALL_SETTINGS = select(*(WorkflowStep.__table__.columns[name] for name in _COLUMNS)).order_by(WorkflowStep.name)


@cache
def _build(classes: tuple[catalog.StepClass, ...], rows: tuple[tuple[Any, ...], ...]) -> Registry:
    stored = [WorkflowStep(**dict(zip(_COLUMNS, (*row[:-1], dict(row[-1])), strict=True))) for row in rows]
    settings = {row.name: row for row in stored}
    entries: dict[str, Entry] = {}
    for step in classes:
        ancestors = frozenset(step.after).union(*(entries[name].ancestors for name in step.after))
        entries[step.name] = Entry(step(settings[step.name].options), settings[step.name], ancestors)
    return Registry(list(entries.values()))
