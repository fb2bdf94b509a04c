"""`pipeline export labels`."""

from typing import TextIO

import click

from models.bulk import among
from models.publication import Publication
from pipeline.cli.output import say
from pipeline.database import open_database
from services.exports.formats import write_jsonl
from services.lookup import collection_ids
from services.reviews.labels import count_unfinished, labels


@click.command("labels")
@click.option("-o", "--output", type=click.File("w", "utf-8", atomic=True), default="-", help="The file to write.")
@click.option("--collection", metavar="NAME", help="Only the publications of this collection.")
def command(output: TextIO, collection: str | None) -> None:
    """Write the publications that reviewers have signed off, as JSON Lines for `pipeline eval`."""
    with open_database() as database, database() as session:
        which = [among(Publication.id, collection_ids(session, collection))] if collection else []
        publications, unfinished = list(labels(session, *which)), count_unfinished(session, *which)
    output.write("")
    write_jsonl(output, publications)
    say(f"Publications written: {len(publications):,}.", err=True)
    if unfinished:
        say(f"Publications left out, as they have decisions but are not signed off: {unfinished:,}.", err=True)
