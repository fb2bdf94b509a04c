"""`pipeline steps`."""

from typing import Any

import click

from pipeline.cli.output import json_option, print_json, print_table, say
from pipeline.database import open_database
from pipeline.llm.request import Template
from pipeline.settings import Settings
from services.workflow.configure import configure, enable, pause
from services.workflow.registry import Entry, Registry


@click.group("steps", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List the steps, or change one. Changes are kept in the database, and running workers follow them."""
    if context.invoked_subcommand:
        return
    settings = Settings.load()
    with open_database(settings) as database, database() as session:
        steps = [_describe(entry, settings) for entry in Registry.load(session)]
    if as_json:
        print_json(steps)
        return
    shown = ["name", "workflow", "enabled", "paused", "can_skip", "model", "effort", "mode"]
    options = [" ".join(f"{name}={value}" for name, value in step["options"].items()) for step in steps]
    print_table([*shown, "options"], ([*map(s.get, shown), o] for s, o in zip(steps, options, strict=True)))


@command.command("enable")
@click.argument("step")
def enable_step(step: str) -> None:
    """Switch a step on."""
    with open_database() as database:
        enable(database, step, True)
    say(f"{step} is enabled.")


@command.command("disable")
@click.argument("step")
def disable_step(step: str) -> None:
    """Switch a step off. What it has written stays; later steps go on only if it can be skipped."""
    with open_database() as database:
        enable(database, step, False)
    say(f"{step} is disabled.")


@command.command("pause")
@click.argument("target", metavar="[STEP|WORKFLOW]", required=False)
def pause_steps(target: str | None) -> None:
    """Start no more rows of a step, or of any. Rows already claimed are finished, and the rest stay pending."""
    with open_database() as database, database.begin() as session:
        pause(session, target, True)
    say(f"{target or 'Every step'} is paused.")


@command.command("resume")
@click.argument("target", metavar="[STEP|WORKFLOW]", required=False)
def resume_steps(target: str | None) -> None:
    """Go on with a paused step, or with all."""
    with open_database() as database, database.begin() as session:
        pause(session, target, False)
    say(f"{target} is not paused." if target else "No step is paused.")


@command.command("set")
@click.argument("step")
@click.argument("assignments", metavar="NAME=VALUE...", nargs=-1, required=True)
def set_step(step: str, assignments: tuple[str, ...]) -> None:
    """Change a step's model, first_model, effort, mode, concurrency, max_output_tokens or one of its options.

    An empty value restores the default. Another model or effort only marks finished rows as stale.

    \b
      pipeline steps set classify_publications model=gpt-6.2-sol effort=high
    """
    if bare := [assignment for assignment in assignments if "=" not in assignment]:
        raise click.UsageError(f"Write {bare[0]} as NAME=VALUE.")
    pairs = (assignment.split("=", 1) for assignment in assignments)
    with open_database() as database:
        configure(database, step, {name.replace("-", "_"): value.strip() for name, value in pairs})
    said = (f"the default {each[:-1]}" if each.endswith("=") else each for each in assignments)
    say(f"{step} now has {', '.join(said)}.")


def _describe(entry: Entry, settings: Settings) -> dict[str, Any]:
    row, template = entry.settings, Template.of(entry, settings) if entry.asks_model else None
    stored = ("name", "position", "workflow", "service_class", "enabled", "can_skip", "concurrency", "first_model")
    return {
        **{name: getattr(row, name) for name in stored},
        "paused": row.paused,
        **{name: getattr(template, name, None) for name in ("model", "effort", "max_output_tokens")},
        "mode": (row.mode or "live") if template else None,
        "after": entry.step.after,
        "options": entry.step.options,
    }
