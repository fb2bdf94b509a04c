"""`pipeline export records`."""

from collections import deque
from typing import Any, BinaryIO

import click
import orjson

from pipeline.cli.export import appraisal as shared
from pipeline.cli.out_file import format_of, format_option, output_option
from pipeline.cli.output import say
from pipeline.database import open_database
from services.exports.records import COLUMNS, Flow, record_rows, ris_lines
from services.lookup import collection_ids

FORMATS = ("csv", "xlsx", "ris", "json", "jsonl")


@click.command("records")
@format_option(FORMATS)
@output_option
@click.option("--collection", metavar="NAME", help="Only the records imported into this collection.")
@click.option("--counts", "only_counts", is_flag=True, help="Print only the counts for a PRISMA diagram, as JSON.")
def command(format_: str | None, output: BinaryIO, collection: str | None, only_counts: bool) -> None:
    """Write every imported record: its source, what it duplicates, and why it was left out."""
    format_ = format_of(format_, output, FORMATS)
    flow = Flow()
    with open_database() as database, database() as session:
        if collection:
            collection_ids(session, collection)
        rows = flow.of(record_rows(session, collection))
        if only_counts:
            deque(rows, maxlen=0)
            shared.write_lines(output, [orjson.dumps(flow.counts(), option=orjson.OPT_INDENT_2)])
            return
        if format_ == "json":
            shared.write_json(output, "records", rows, flow.counts)
        elif format_ == "jsonl":
            shared.write_lines(output, map(orjson.dumps, rows))
        elif format_ == "ris":
            shared.write_lines(output, map(str.encode, ris_lines(rows)))
        else:
            shared.write_table(output, format_, "Records", COLUMNS, rows)
    _print_counts(flow.counts())


def _print_counts(counts: dict[str, Any], indent: str = "") -> None:
    for name, value in counts.items():
        if isinstance(value, dict):
            _print_counts(value, "  ")
        else:
            say(f"{value:>9,}  {indent}{name}", err=True)
