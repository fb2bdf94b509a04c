"""`pipeline export labels`."""

from typing import BinaryIO

import click
import orjson

from models.bulk import among
from models.publication import Publication
from pipeline.cli.out_file import output_option
from pipeline.cli.output import say
from pipeline.database import open_database
from services.lookup import collection_ids
from services.reviews.labels import count_unfinished, labels


@click.command("labels")
@output_option
@click.option("--collection", metavar="NAME", help="Only the publications of this collection.")
def command(output: BinaryIO, collection: str | None) -> None:
    """Write the publications that reviewers have signed off, as JSON Lines for `pipeline eval`."""
    with open_database() as database, database() as session:
        which = [among(Publication.id, collection_ids(session, collection))] if collection else []
        publications, unfinished = list(labels(session, *which)), count_unfinished(session, *which)
    output.writelines(orjson.dumps(publication, option=orjson.OPT_APPEND_NEWLINE) for publication in publications)
    say(f"Publications written: {len(publications):,}.", err=True)
    if unfinished:
        say(f"Publications left out, as they have decisions but are not signed off: {unfinished:,}.", err=True)
