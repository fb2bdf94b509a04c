"""`pipeline db restore`."""

from pathlib import Path

import click

from pipeline.database import open_database
from pipeline.database.backup import restore
from pipeline.settings import Settings
from services.workflow.status import count_publications


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Fill an empty database from a backup, and migrate it. A database that holds data is never touched."""
    settings = Settings.load()
    restore(settings, file)
    with open_database(settings, migrate=True) as database, database() as session:
        click.echo(f"Restored {file}: {count_publications(session):,} publications.")
