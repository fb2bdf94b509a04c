"""`pipeline db`."""

import click

from pipeline.cli.group import LazyGroup

COMMANDS = {
    "migrate": "Create or upgrade the tables.",
    "stop": "Stop the private database.",
    "backup": "Write the whole database to a file.",
    "restore": "Fill an empty database from a backup.",
}


@click.group("db", cls=LazyGroup, package=__name__, summaries=COMMANDS)
def command() -> None:
    """Migrate, stop, back up or restore the database."""
