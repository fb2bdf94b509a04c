"""`pipeline attach`."""

from pathlib import Path

import click

from pipeline.cli.output import say
from pipeline.database import open_database
from services.sources.attach import attach, read_paper


@click.command("attach")
@click.argument("name", metavar="ID")
@click.argument("pdf", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Attach it even if it prints neither the paper's title nor its DOI.")
def command(name: str, pdf: Path, force: bool) -> None:
    """Make a PDF the full text of a publication. ID is a PMID, a DOI or a row id."""
    sections, unread = read_paper(pdf)
    with open_database() as database, database.begin() as session:
        label = attach(session, name, pdf, sections, force=force)
    say(f"{label} now has {sum(len(section['text'].split()) for section in sections):,} words of full text.")
    if unread:
        say(f"These pages are pictures, and were not read: {', '.join(map(str, unread))}.", err=True)
