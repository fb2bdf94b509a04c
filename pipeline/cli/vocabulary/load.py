"""`pipeline vocabulary load`."""

from pathlib import Path

import click

from pipeline.database import open_database
from services.vocabularies.files import read_vocabulary
from services.vocabularies.loading import load_vocabulary
from services.vocabularies.spelling import KINDS, Kind


@click.command("load")
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--kind", type=click.Choice(KINDS), help="What a list of your own holds, if it has no kind column.")
def command(paths: tuple[Path, ...], kind: Kind | None) -> None:
    """Load vocabularies, and link again what is already extracted.

    The format is told from the content: NCI Thesaurus's flat file, its antineoplastic list, FDA UNII names, CTCAE 5
    or 6, OncoTree, Disease Ontology, or a table of your own with the columns kind, name and synonyms.
    If any file is unreadable, none is loaded.
    """
    vocabularies = [read_vocabulary(path, kind) for path in paths]
    with open_database() as database:
        for vocabulary in vocabularies:
            changed = load_vocabulary(database, vocabulary)
            click.echo(f"{vocabulary.source}: {len(vocabulary.entries):,} entries; {changed:,} publications relinked.")
    click.echo("The next `pipeline run` asks the model about terms that now have new candidates.", err=True)
