"""`pipeline why`."""

import click

from pipeline.cli.output import json_option, print_json, print_table, say
from pipeline.database import open_database
from pipeline.llm.request import current_versions
from pipeline.settings import Settings
from services.lookup import find_publication, remarks
from services.workflow.explain import standings
from services.workflow.registry import Registry


@click.command("why")
@click.argument("name", metavar="ID")
@json_option
def command(name: str, as_json: bool) -> None:
    """Explain where a publication stands in each step. ID is a PMID, a DOI or a row id."""
    settings = Settings.load()
    with open_database(settings) as database, database() as session:
        publication = find_publication(session, name)
        steps = standings(session, publication, current_versions(Registry.load(session), settings))
    if as_json:
        print_json({"id": publication.label, "remarks": remarks(publication), "steps": steps})
        return
    say("\n".join([f"{publication.label}  {publication.title}", *remarks(publication), ""]))
    print_table(["step", "state", ""], ([step.step, step.state, step.detail] for step in steps))
