"""`pipeline db backup`."""

from pathlib import Path

import click

from pipeline.database.backup import back_up
from pipeline.settings import Settings


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write the whole database to FILE. Workers may go on meanwhile."""
    if file.exists():
        raise click.UsageError(f"{file} exists. Choose another name, or remove it first.")
    back_up(Settings.load(), file)
    click.echo(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB).")
