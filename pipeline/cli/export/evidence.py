"""`pipeline export evidence`."""

from pathlib import PurePath
from typing import TextIO

import click

from models.bulk import among
from models.publication import Publication
from pipeline.database import open_database
from services.exports.evidence import COLUMNS, Selection, fact_rows
from services.exports.facts import publications_as_facts
from services.exports.formats import write_csv, write_jsonl
from services.lookup import collection_ids

FORMATS = ("csv", "jsonl")


@click.command("evidence")
@click.option("--format", "format_", type=click.Choice(FORMATS, case_sensitive=False), help="[default: by -o, or csv]")
@click.option("-o", "--output", type=click.File("w", "utf-8", atomic=True), default="-", help="The file to write.")
@click.option("--collection", metavar="NAME", help="Only the publications of this collection.")
@click.option("--include-flagged", is_flag=True, help="Also the facts that failed a check.")
@click.option("--include-retracted", is_flag=True, help="Also retracted publications.")
def command(
    format_: str | None, output: TextIO, collection: str | None, include_flagged: bool, include_retracted: bool
) -> None:
    """Write the evidence: CSV has a row a fact, and JSON Lines a line a publication."""
    format_ = format_ or PurePath(output.name).suffix.lower().lstrip(".") or "csv"
    if format_ not in FORMATS:
        raise click.UsageError(f"The name {output.name} does not show the format. Pass --format {'|'.join(FORMATS)}.")
    selection = Selection(flagged=include_flagged, retracted=include_retracted)
    with open_database() as database, database() as session:
        which = [among(Publication.id, collection_ids(session, collection))] if collection else []
        publications = selection.of(publications_as_facts(session, *which))
        if format_ == "csv":
            write_csv(output, COLUMNS, fact_rows(publications))
        else:
            output.write("")
            write_jsonl(output, publications)

    click.echo(f"Facts written: {selection.facts_kept:,}.", err=True)
    if selection.flagged_left_out:
        click.echo(f"Flagged facts left out: {selection.flagged_left_out:,} (--include-flagged).", err=True)
    if selection.retracted_left_out:
        click.echo(
            f"Retracted publications left out: {selection.retracted_left_out:,} (--include-retracted).", err=True
        )
