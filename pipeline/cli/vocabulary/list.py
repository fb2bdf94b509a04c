"""`pipeline vocabulary list`."""

import click
from sqlalchemy import select

from models.vocabulary import LoadedVocabulary
from pipeline.database import open_database


@click.command("list")
def command() -> None:
    """List the loaded vocabularies."""
    with open_database() as database, database() as session:
        for loaded in session.scalars(select(LoadedVocabulary).order_by(LoadedVocabulary.source)):
            click.echo(f"{loaded.source:<32} {loaded.entries:>9,} entries  loaded {loaded.loaded_at:%Y-%m-%d}")
