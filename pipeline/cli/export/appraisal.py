"""What the PICO and counterfactual exports share."""

import re
from collections.abc import Callable, Iterable, Sequence
from io import TextIOWrapper
from typing import BinaryIO

import click
import orjson
from sqlalchemy import ColumnElement
from sqlalchemy.orm import Session

from models.bulk import among
from models.publication import Publication
from pipeline.cli.output import say
from services.appraisal.pico import MIN_CONFIDENCE
from services.exports.appraisal import Json, Selection
from services.exports.formats import write_csv
from services.lookup import collection_ids, find_publication

_NARROW = re.compile("confidence|(?:id|doi|size|number|priority|source|created_at|retracted)$")

names_argument = click.argument("names", metavar="[ID]...", nargs=-1)
min_confidence_option = click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=MIN_CONFIDENCE,
    show_default=True,
    help="Leave out a PICO whose overall confidence is lower.",
)
flagged_option = click.option("--include-flagged", is_flag=True, help="Also the statements that failed a check.")
retracted_option = click.option("--include-retracted", is_flag=True, help="Also retracted publications.")


def chosen_publications(session: Session, names: Sequence[str], collection: str | None) -> list[ColumnElement[bool]]:
    named = [find_publication(session, name) for name in names]
    which = [among(Publication.id, (found.merged_into_id or found.id for found in named))] if named else []
    return which + ([among(Publication.id, collection_ids(session, collection))] if collection else [])


def write_table(output: BinaryIO, format_: str, name: str, columns: Sequence[str], rows: Iterable[Json]) -> None:
    if format_ == "xlsx":
        from services.exports.workbook import Sheet, write_workbook

        widths = {column: 14 if _NARROW.search(column) else 45 for column in columns}
        write_workbook(output, [Sheet(name, widths, ([row.get(column) for column in columns] for row in rows))], name)
    else:
        text = TextIOWrapper(output, "utf-8", newline="")
        write_csv(text, columns, rows)
        text.detach()


def write_json(output: BinaryIO, name: str, records: Iterable[Json], metadata: Callable[[], Json]) -> None:
    """A record at a time, so that there may be many. The metadata comes last, once they are counted."""
    output.write(b"{" + orjson.dumps(name) + b": [")
    for number, record in enumerate(records):
        output.write((b",\n" if number else b"\n") + orjson.dumps(record))
    output.write(b'\n], "metadata": ' + orjson.dumps(metadata(), option=orjson.OPT_INDENT_2) + b"}\n")


def write_lines(output: BinaryIO, lines: Iterable[bytes]) -> None:
    output.writelines(line + b"\n" for line in lines)


def heading_of(publication: Publication) -> str:
    return f"{publication.label}{' (retracted)' if publication.retracted else ''}  {publication.title}".rstrip()


def say_left_out(selection: Selection) -> None:
    for what, count in selection.left_out.items():
        say(f"Left out: {count:,}. {what}.", err=True)
