"""`pipeline export records`."""

from collections import deque
from pathlib import PurePath
from typing import Any, TextIO

import click

from pipeline.cli.output import print_json, say
from pipeline.database import open_database
from services.exports.formats import write_csv, write_jsonl
from services.exports.records import COLUMNS, Flow, record_rows, write_ris
from services.lookup import collection_ids

WRITERS = {"csv": lambda file, rows: write_csv(file, COLUMNS, rows), "ris": write_ris, "jsonl": write_jsonl}


@click.command("records")
@click.option("--format", "format_", type=click.Choice(WRITERS, case_sensitive=False), help="[default: by -o, or csv]")
@click.option("-o", "--output", type=click.File("w", "utf-8", atomic=True), default="-", help="The file to write.")
@click.option("--collection", metavar="NAME", help="Only the records imported into this collection.")
@click.option("--counts", "only_counts", is_flag=True, help="Print only the counts for a PRISMA diagram, as JSON.")
def command(format_: str | None, output: TextIO, collection: str | None, only_counts: bool) -> None:
    """Write every imported record: its source, what it duplicates, and why it was left out."""
    format_ = format_ or PurePath(output.name).suffix.lower().lstrip(".") or "csv"
    if format_ not in WRITERS:
        raise click.UsageError(f"The name {output.name} does not show the format. Pass --format {'|'.join(WRITERS)}.")
    flow = Flow()
    with open_database() as database, database() as session:
        if collection:
            collection_ids(session, collection)
        rows = flow.of(record_rows(session, collection))
        if only_counts:
            deque(rows, maxlen=0)
            return print_json(flow.counts())
        output.write("")
        WRITERS[format_](output, rows)
    return _print_counts(flow.counts())


def _print_counts(counts: dict[str, Any], indent: str = "") -> None:
    for name, value in counts.items():
        if isinstance(value, dict):
            _print_counts(value, "  ")
        else:
            say(f"{value:>9,}  {indent}{name}", err=True)
