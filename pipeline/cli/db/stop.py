"""`pipeline db stop`."""

import click

from pipeline.database.cluster import Cluster
from pipeline.settings import Settings


@click.command("stop")
def command() -> None:
    """Stop the private database. The next command that needs it starts it again."""
    was_running = Cluster(Settings.load().home).stop()
    click.echo("Stopped the private database." if was_running else "The private database is not running.")
