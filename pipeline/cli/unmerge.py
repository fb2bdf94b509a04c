"""`pipeline unmerge`."""

import click

from models.publication import Publication
from pipeline.cli.output import say
from pipeline.database import open_database
from services.sources.unmerge import unmerge


@click.command("unmerge")
@click.argument("name", metavar="ID")
@click.option("--record", "records", metavar="N", type=int, multiple=True, help="A record that is another paper.")
def command(name: str, records: tuple[int, ...]) -> None:
    """Part two papers that were taken for one. ID is a PMID, a DOI or a row id.

    Where that leaves a choice, it lists the publication's records by number.
    """
    with open_database() as database, database.begin() as session:
        lines = [f"row:{id}  {session.get_one(Publication, id).title}" for id in unmerge(session, name, records)]
    say("\n".join(lines))
