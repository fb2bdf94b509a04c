"""What the commands that do steps' work share: choosing rows, and reporting."""

import sys
from collections.abc import Collection, Sequence
from typing import Any

import click

from models.base import Subject
from pipeline.cli.output import print_json, print_table, say
from pipeline.database import Database
from pipeline.runner.runs import Tally
from pipeline.runner.scope import Scope
from pipeline.settings import Settings, is_loopback
from services.errors import PipelineError
from services.lookup import collection_ids
from services.workflow import catalog
from services.workflow.configure import use
from services.workflow.explain import hold_ups
from services.workflow.registry import Entry, Registry

collection_option = click.option("--collection", metavar="NAME", help="Only the publications of this collection.")
limit_option = click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help="At most N rows of a step, or N publications of a workflow.",
)
allow_remote_option = click.option(
    "--allow-remote", is_flag=True, help="Send the document to a model on another machine without asking."
)


def complete_target(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
    """From the code, so that the Tab key starts no database."""
    names = {name for step in catalog.step_classes() for name in (step.name, step.workflow)}
    return sorted(name for name in names if name.startswith(incomplete))


target_argument = click.argument("target", metavar="STEP|WORKFLOW", shell_complete=complete_target)


def take_up(database: Database, target: str) -> list[Entry]:
    """Puts a step or workflow in use, and returns its steps."""
    use(database, target)
    with database() as session:
        return Registry.load(session).select(target)


def ids_in(database: Database, collection: str | None) -> list[int] | None:
    with database() as session:
        return collection_ids(session, collection) if collection else None


def ask_consent(subject: Subject, name: str, settings: Settings, allow_remote: bool) -> None:
    """Notes on a confidential subject that it may go to the model's host, once the user has agreed."""
    host = settings.model_host
    if is_loopback(host) or host in subject.allowed_hosts or not settings.has_model:
        return
    can_ask = sys.stdin.isatty()
    if not (allow_remote or (can_ask and click.confirm(f"Send the text of {name} to {host}?", err=True))):
        raise PipelineError(f"The text of {name} would go to {host}. Pass --allow-remote to agree; nothing was sent.")
    subject.allowed_hosts = [*subject.allowed_hosts, host]


def report(
    database: Database,
    entries: Sequence[Entry],
    tally: Tally,
    ids: Collection[int] | None = None,
    *,
    as_json: bool = False,
    **more: Any,
) -> None:
    """Prints what was done and what holds up the rest. Exits with 1 if rows failed or the work had to stop."""
    steps = {entry.name: {state: tally.counts[entry.name][state] for state in ("done", "failed")} for entry in entries}
    with database() as session:
        held = hold_ups(session, entries, Scope(ids).condition)
    if as_json:
        figures = {"calls": tally.calls, "cost_usd": round(tally.cost_usd, 6), "stopped": tally.stopped_because}
        print_json({"steps": steps, **figures, "held_up": held, **more})
    elif tally.total("done", "failed") or tally.calls:
        if rows := [[name, *counts.values()] for name, counts in steps.items() if any(counts.values())]:
            print_table(["step", "done", "failed"], rows)
        say(f"{tally.calls:,} {'call' if tally.calls == 1 else 'calls'}, {tally.cost_usd:,.4f} USD")
    elif entries and not tally.stopped_because:
        say("Nothing is ready." if held else "Nothing to do: no row is pending.")

    if not as_json:
        for row in tally.failures:
            say(f"{row.label} failed in {row.step}. {row.failure}")
        for line in held:
            say(line)
    if tally.stopped_because:
        say(f"Stopped. {tally.stopped_because}", err=True)
    if tally.stopped_because or tally.total("failed"):
        raise click.exceptions.Exit(1)
