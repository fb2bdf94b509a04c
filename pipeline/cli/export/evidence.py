"""`pipeline export evidence`."""

from collections.abc import Callable
from typing import Any, BinaryIO

import click

from pipeline.cli.out_file import format_of, format_option, output_option
from pipeline.cli.output import say
from pipeline.database import open_database
from services.evidence.filters import HELP, INCLUDABLE, Filters
from services.exports.evidence import FORMATS, EvidenceExport


def _filter_options(function: Callable[..., None]) -> Callable[..., None]:
    for reason, help_ in reversed(INCLUDABLE.items()):
        function = click.option(f"--include-{reason}", is_flag=True, help=help_)(function)
    for name, help_ in reversed(HELP.items()):
        function = click.option(f"--{name}", multiple=True, help=help_)(function)
    return function


@click.command("evidence")
@format_option(FORMATS)
@output_option
@_filter_options
def command(format_: str | None, output: BinaryIO, **options: Any) -> None:
    """Write the evidence, with reviewers' decisions. CSV and workbooks have a row a fact, and JSON a publication.

    \b
      pipeline export evidence --drug docetaxel --disease NSCLC --line 2L \\
        --endpoint "median PFS, grade 3+ toxicity" -o docetaxel.xlsx
    """
    format_ = format_of(format_, output, FORMATS)
    if twice := [name for name in HELP if len(options[name]) > 1 and name != "endpoint"]:
        raise click.UsageError(f"Give --{twice[0]} once.")
    typed = {name: ", ".join(options[name]) for name in HELP}
    filters = Filters.of(typed, (reason for reason in INCLUDABLE if options[f"include_{reason}"]))
    with open_database() as database:
        export = EvidenceExport(database, filters)
        chunks = export.chunks(format_)
        output.writelines(chunks)

    say(f"Facts written: {export.counts.shown.total():,}.", err=True)
    for reason, facts in sorted(export.counts.left_out.items()):
        remedy = f"--include-{reason}" if reason in INCLUDABLE else "their publications were merged or deleted"
        say(f"{reason.capitalize()} facts left out: {facts:,} ({remedy}).", err=True)
    if not (export.counts.shown.total() or export.counts.left_out):
        remedy = (
            "Check their spelling, or try fewer" if filters.given else "`pipeline status` shows what is left to run"
        )
        say(f"{'No fact passes the filters' if filters.given else 'There is no evidence yet'}. {remedy}.", err=True)
    if unclear := export.counts.unclear:
        say(f"Facts written that another report of the trial may replace: {unclear:,} (see order_unclear).", err=True)
