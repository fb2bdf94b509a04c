"""`pipeline export counterfactual`."""

from typing import BinaryIO

import click
import orjson

from pipeline.cli.export import appraisal as shared
from pipeline.cli.out_file import format_of, format_option, output_option
from pipeline.cli.output import printable, say
from pipeline.cli.working import collection_option
from pipeline.database import open_database
from services.appraisal.counterfactual import LEVELS, Level
from services.appraisal.research_protocol import RETRACTED, research_protocol
from services.appraisal.results import all_counterfactuals
from services.exports.appraisal import COUNTERFACTUAL_COLUMNS, Selection, counterfactual_record, question_rows

FORMATS = ("csv", "xlsx", "json", "jsonl", "markdown", "queries")


@click.command("counterfactual")
@shared.names_argument
@format_option(FORMATS)
@output_option
@collection_option
@click.option(
    "--priority",
    "priorities",
    type=click.Choice(LEVELS, case_sensitive=False),
    multiple=True,
    help="Only the questions of this priority.",
)
@shared.flagged_option
@shared.retracted_option
@click.option("--include-reports", is_flag=True, help="Also your own reports, without naming each.")
def command(
    names: tuple[str, ...],
    format_: str | None,
    output: BinaryIO,
    collection: str | None,
    priorities: tuple[Level, ...],
    include_flagged: bool,
    include_retracted: bool,
    include_reports: bool,
) -> None:
    """Write claims, the questions that test them, and the evidence found.

    Tables have a row a question. `markdown` is the research protocol, and `queries` has a PubMed query a line.
    """
    format_ = format_of(format_, output, FORMATS)
    reports = include_reports or bool(names)
    selection = Selection(flagged=include_flagged, retracted=include_retracted, reports=reports, priorities=priorities)
    with open_database() as database, database() as session:
        which = shared.chosen_publications(session, names, collection)
        chosen = selection.of_counterfactuals(all_counterfactuals(session, *which))
        records = (counterfactual_record(publication, found) for publication, found in chosen)
        if format_ == "json":
            shared.write_json(output, "analyses", records, lambda: {"total_analyses": selection.kept})
        elif format_ == "jsonl":
            shared.write_lines(output, map(orjson.dumps, records))
        elif format_ == "markdown":
            protocols = (research_protocol(found, [RETRACTED] * paper.retracted) for paper, found in chosen)
            shared.write_lines(output, (printable(protocol).encode() for protocol in protocols))
        elif format_ == "queries":
            queries = (query for _, found in chosen for query in found.analysis.queries)
            shared.write_lines(output, (printable(query).encode() for query in queries))
        else:
            rows = (row for publication, found in chosen for row in question_rows(publication, found))
            shared.write_table(output, format_, "Questions", COUNTERFACTUAL_COLUMNS, rows)
    say(f"Analyses written: {selection.kept:,}.", err=True)
    shared.say_left_out(selection)
    if not (selection.kept or selection.left_out):
        say("Type `pipeline run appraisal` or `pipeline appraise ID` first.", err=True)
