"""`pipeline protocol`."""

import click

from pipeline.cli.group import LazyGroup

COMMANDS = {
    "extract": "Write the monitoring rules, their checks and the workbook.",
    "soa": "Print the Schedule of Activities as JSON, with no model.",
}


@click.group("protocol", cls=LazyGroup, package=__name__, summaries=COMMANDS)
def command() -> None:
    """Turn a protocol PDF into monitoring rules."""
