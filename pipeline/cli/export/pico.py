"""`pipeline export pico`."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import BinaryIO

import click
import orjson

from pipeline.cli.export import appraisal as shared
from pipeline.cli.out_file import format_of, format_option, output_option
from pipeline.cli.output import printable, say
from pipeline.cli.working import collection_option
from pipeline.database import open_database
from services.appraisal.results import all_pico
from services.appraisal.statistics import Statistics, pico_models, pico_statistics
from services.exports.appraisal import PICO_COLUMNS, Json, Selection, pico_row

FORMATS = ("csv", "xlsx", "json", "jsonl", "text")


@click.command("pico")
@shared.names_argument
@format_option(FORMATS)
@output_option
@collection_option
@shared.min_confidence_option
@shared.flagged_option
@shared.retracted_option
def command(
    names: tuple[str, ...],
    format_: str | None,
    output: BinaryIO,
    collection: str | None,
    min_confidence: float,
    include_flagged: bool,
    include_retracted: bool,
) -> None:
    """Write each paper's population, intervention, comparison and outcome. `text` is a summary to read."""
    format_ = format_of(format_, output, FORMATS)
    selection = Selection(flagged=include_flagged, retracted=include_retracted, min_confidence=min_confidence)
    with open_database() as database, database() as session:
        which = shared.chosen_publications(session, names, collection)
        statistics = pico_statistics(session, min_confidence, *which)
        chosen = selection.of_pico(all_pico(session, *which))
        rows = (pico_row(publication, pico) for publication, pico in chosen)

        def metadata() -> Json:
            return {
                "total_extractions": selection.kept,
                "extraction_date": f"{datetime.now(UTC):%FT%TZ}",
                "agent_model": ", ".join(pico_models(session, *which)) or None,
                "min_confidence": min_confidence,
                "statistics": asdict(statistics),
            }

        if format_ == "json":
            shared.write_json(output, "extractions", rows, metadata)
        elif format_ == "jsonl":
            shared.write_lines(output, map(orjson.dumps, rows))
        elif format_ == "text":
            summaries = (f"{shared.heading_of(publication)}\n{pico.summary()}\n" for publication, pico in chosen)
            shared.write_lines(output, (printable(summary).encode() for summary in summaries))
        else:
            shared.write_table(output, format_, "PICO", PICO_COLUMNS, rows)
    say(f"Extractions written: {selection.kept:,}.", err=True)
    shared.say_left_out(selection)
    say(_in_words(statistics), err=True)


def _in_words(counts: Statistics) -> str:
    if not (counts.total_extractions or counts.skipped):
        return "None has been extracted yet. Type `pipeline run extract_pico`."
    return (
        f"Of {counts.total_extractions:,} asked: {counts.successful_extractions:,} successful "
        f"({counts.success_rate:.0%}), {counts.low_confidence_extractions:,} of low confidence, "
        f"{counts.failed_extractions:,} failed. Answers that did not parse: {counts.parse_failures:,}. "
        f"Skipped for lack of text: {counts.skipped:,}. Pending: {counts.pending:,}."
    )
