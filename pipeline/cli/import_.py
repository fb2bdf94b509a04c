"""`pipeline import`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click
from tqdm import tqdm

from pipeline.cli.output import json_option, print_json, say
from pipeline.database import Database, open_database
from services.sources.importing import Imported, Importer, files_in

_MOST_SHOWN = 50


@click.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True))
@click.option("--collection", metavar="NAME", help="Put the publications in this collection too.")
@json_option
def command(paths: tuple[str, ...], collection: str | None, as_json: bool) -> None:
    """Add publications and registry records from files, folders or standard input (-).

    The format is told from the content: PubMed XML, MEDLINE, RIS, CSV, TSV, XLSX, JSON Lines, Europe PMC JSON,
    JATS or ClinicalTrials.gov JSON, plain or compressed. Importing a file again changes nothing.
    """
    with open_database() as database:
        imported = import_with_bar(database, paths, collection)
    report(imported, as_json)


def import_with_bar(database: Database, paths: Sequence[str], collection: str | None) -> Imported:
    files = files_in(Path(path) for path in paths if path != "-")
    size = None if "-" in paths else sum(file.stat().st_size for file in files)
    with tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=None, miniters=0) as bar:
        importer = Importer(database, collection)

        def progress(size: int) -> None:
            bar.set_postfix_str(f"{importer.result.read:,} records", refresh=False)
            bar.update(size)

        for file in files:
            bar.set_description(file.name, refresh=False)
            importer.add_file(file, progress)
        if "-" in paths:
            importer.add_stream(sys.stdin.buffer, "standard input", progress)
        return importer.finish()


def print_problems(imported: Imported) -> None:
    for problem in imported.problems[:_MOST_SHOWN]:
        say(problem, err=True)
    if len(imported.problems) > _MOST_SHOWN:
        say(f"{len(imported.problems) - _MOST_SHOWN:,} more; `pipeline export records` lists them.", err=True)


def report(imported: Imported, as_json: bool, **more: object) -> None:
    """Print the counts, and exit with 1 if anything was left behind."""
    print_problems(imported)
    if as_json:
        print_json(imported.counts() | more | {"problems": imported.problems})
    else:
        say(imported.summary())
        if imported.without_abstract:
            say("`pipeline fetch pubmed --missing` looks for the missing abstracts.", err=True)
    if imported.problems:
        raise click.exceptions.Exit(1)
