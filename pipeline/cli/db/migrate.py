"""`pipeline db migrate`."""

import click

from pipeline.database import open_database, schema


@click.command("migrate")
def command() -> None:
    """Create or upgrade the tables. The private database does this by itself."""
    with open_database(migrate=True) as database, database() as session:
        click.echo(f"The database is at revision {schema.current_revision(session.connection())}.")
