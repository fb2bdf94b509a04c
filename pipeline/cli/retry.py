"""`pipeline retry`."""

import click

from pipeline.cli.output import json_option, print_json, say
from pipeline.cli.working import target_argument
from pipeline.database import open_database
from services.lookup import find_publication
from services.workflow.registry import Registry
from services.workflow.reopen import retry


@click.command("retry")
@target_argument
@click.argument("names", metavar="[ID]...", nargs=-1)
@json_option
def command(target: str, names: tuple[str, ...], as_json: bool) -> None:
    """Make failed rows pending again: all of them, or those of the given publications. It calls no model."""
    with open_database() as database, database.begin() as session:
        ids = [find_publication(session, name).id for name in names] or None
        rows = sum(retry(session, entry.name, ids) for entry in Registry.load(session).select(target))
    if as_json:
        print_json({"retried": rows})
    elif rows:
        say(f"Failed rows made pending: {rows:,}. A worker or `pipeline run {target}` takes them.")
    else:
        say(f"No row has failed in {target}.")
