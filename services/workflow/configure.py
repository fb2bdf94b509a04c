"""An operator's changes to the registry, and bringing every subject in line with them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from sqlalchemy import select, update
from sqlalchemy.orm import Session, sessionmaker

from models.workflow_step import WorkflowStep
from services.errors import WrongCall
from services.workflow.advance import advance
from services.workflow.builtin import VARIANTS
from services.workflow.registry import Registry
from services.workflow.reopen import PAGE

EFFORTS = ("none", "low", "medium", "high", "xhigh", "max")
MODES = ("live", "flex", "batch")


def use(database: sessionmaker[Session], target: str) -> None:
    """Puts a workflow, or the workflow of a step, in use. Naming a variant's base takes the variant out of use."""
    with database.begin() as session:
        registry = Registry.load(session)
        workflow = target if target in registry.workflows else registry[target].step.workflow
        wanted = {variant: False for variant, base in VARIANTS.items() if base == target}
        wanted |= {workflow: True, VARIANTS.get(workflow, workflow): True}
        for name, in_use in wanted.items():
            changing = WorkflowStep.workflow == name, WorkflowStep.in_use != in_use
            session.execute(update(WorkflowStep).where(*changing).values(in_use=in_use))
    catch_up(database)


def enable(database: sessionmaker[Session], step: str, enabled: bool) -> None:
    with database.begin() as session:
        session.get_one(WorkflowStep, Registry.load(session)[step].name).enabled = enabled
    catch_up(database)


def pause(session: Session, target: str | None, paused: bool) -> None:
    """Pauses or resumes a step, a workflow's steps or, with None, all. No row changes its state."""
    registry = Registry.load(session)
    names = [entry.name for entry in (registry.select(target) if target else registry)]
    session.execute(update(WorkflowStep).where(WorkflowStep.name.in_(names)).values(paused=paused))


def configure(database: sessionmaker[Session], step: str, values: Mapping[str, str]) -> None:
    """Sets a step's settings and options. An empty value restores the default."""
    with database.begin() as session:
        entry = Registry.load(session)[step]
        row = session.get_one(WorkflowStep, step, with_for_update={"key_share": True})
        settings = _MODEL_SETTINGS if entry.asks_model else {}
        for name, value in values.items():
            if name in settings:
                setattr(row, name, settings[name](value) if value else None)
            elif name in entry.step.default_options:
                others = {key: kept for key, kept in row.options.items() if key != name}
                row.options = others | ({name: entry.step.clean_option(name, value)} if value else {})
            else:
                known = ", ".join([*settings, *entry.step.default_options]) or "none"
                raise WrongCall(f"{step} has no setting named {name}. Its settings: {known}.")
    catch_up(database)


def catch_up(database: sessionmaker[Session]) -> None:
    """Advances every subject whose steps have changed since that was last done. If cut short, it starts over."""
    with database() as session:
        changed = [entry for entry in Registry.load(session) if entry.settings.routing != entry.routing]
    for subject in {entry.step.subject for entry in changed}:
        last = 0
        while True:
            with database.begin() as session:
                ids = session.scalars(
                    select(subject.id).where(subject.id > last).order_by(subject.id).limit(PAGE)
                ).all()
                advance(session, ids, subject, recheck=True)
            if len(ids) < PAGE:
                break
            last = ids[-1]
    if changed:
        with database.begin() as session:
            session.execute(update(WorkflowStep), [{"name": entry.name, "routing": entry.routing} for entry in changed])


def _positive(value: str) -> int:
    if not value.isdecimal() or not 0 < int(value) < 10**9:
        raise WrongCall(f"{value} is not a whole number above 0.")
    return int(value)


def _one_of(choices: Sequence[str], value: str) -> str:
    if value not in choices:
        raise WrongCall(f"{value} is not allowed there. Choose from {', '.join(choices)}.")
    return value


_MODEL_SETTINGS: Mapping[str, Callable[[str], object]] = {
    "model": str,
    "first_model": str,
    "effort": partial(_one_of, EFFORTS),
    "mode": partial(_one_of, MODES),
    "concurrency": _positive,
    "max_output_tokens": _positive,
}
