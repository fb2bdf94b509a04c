"""`pipeline fetch`."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click
from tqdm import tqdm

from pipeline.cli.import_ import report
from pipeline.cli.output import json_option, print_json, print_table, say
from pipeline.database import Database, open_database
from pipeline.literature import open_clients
from pipeline.settings import Settings
from services.sources.fetching import lookups, searches
from services.sources.fetching.searches import Fetched, Progress, Search
from services.sources.fetching.service import Client

_SEARCH_OPTIONS = (
    click.option("--collection", metavar="NAME", help="Put the publications in this collection too."),
    click.option("--new", "only_new", is_flag=True, help="Only what was added or changed since the last fetch."),
    click.option("--keep-current/--no-keep-current", default=None, help="Have workers fetch what is new each day."),
    click.option(
        "--max", "most", type=click.IntRange(1), default=searches.MOST, show_default=True, help="Refuse more records."
    ),
    json_option,
)


def _search_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SEARCH_OPTIONS):
        function = option(function)
    return function


@click.group("fetch")
def command() -> None:
    """Add publications and trials from PubMed, Europe PMC or ClinicalTrials.gov.

    A fetch that was stopped goes on where it was when it is run again.
    """


@command.command()
@click.argument("query", nargs=-1)
@click.option("--missing", is_flag=True, help="Look up the publications that have no abstract, by PMID or DOI.")
@_search_options
def pubmed(query: tuple[str, ...], missing: bool, **options: Any) -> None:
    """Fetch a PubMed search, of any size, or the missing abstracts."""
    if missing == bool(query):
        raise click.UsageError("Give either a QUERY or --missing.")
    if not missing:
        return _search("pubmed", query, **options)
    with _connected() as (database, clients, progress):
        fetched = lookups.fetch_missing_abstracts(database, clients["pubmed"], options["collection"], progress)
    return _report(fetched, options["as_json"])


@command.command()
@click.argument("query", nargs=-1, required=True)
@_search_options
def europepmc(query: tuple[str, ...], **options: Any) -> None:
    """Fetch a Europe PMC search, in its own query syntax."""
    _search("europepmc", query, **options)


@command.command()
@click.argument("query", metavar="[QUERY | NCT...]", nargs=-1)
@_search_options
def trials(query: tuple[str, ...], **options: Any) -> None:
    """Fetch registry records: of a search, by NCT number or, with neither, of the trials that your papers name."""
    ids = re.findall(r"[^\s,;]+", " ".join(query).upper())
    if not all(re.fullmatch(r"NCT\d{8}", id) for id in ids):
        options["collection"] = None
        return _search("trials", query, **options)
    if options["keep_current"]:
        raise click.UsageError("Only a search can be kept current. Give a QUERY.")
    with _connected() as (database, clients, progress):
        with database() as session:
            wanted = ids or lookups.trials_named_by_papers(session, options["collection"], only_new=options["only_new"])
        fetched = lookups.fetch_trials(database, clients["trials"], sorted(set(wanted)), progress)
    if ids and fetched.received < fetched.expected and not fetched.imported.problems:
        fetched.imported.problems.append("Check those numbers.")
    return _report(fetched, options["as_json"])


@command.command("searches")
@json_option
def list_searches(as_json: bool) -> None:
    """List the searches that have been fetched."""
    with open_database() as database, database() as session:
        saved = searches.saved_searches(session)
    names = ("service", "query", "collection", "keep_current", "fetched_at", "unfinished")
    rows = [
        (s.service, s.query, s.collection, s.keep_current, s.fetched_at and f"{s.fetched_at:%F %R}", bool(s.bookmark))
        for s in saved
    ]
    if as_json:
        print_json([dict(zip(names, row, strict=True)) for row in rows])
    else:
        print_table(names, rows)


@command.command()
def current() -> None:
    """Fetch now what is new for every search that is kept current."""
    with _connected() as (database, clients, _):
        results = list(searches.fetch_kept_current(database, clients))
    for search, fetched in results:
        say(f"{search.service} {search.query}: {fetched.imported.summary()}")
        for problem in fetched.imported.problems:
            say(problem, err=True)
    if not results:
        say("No search is kept current. Fetch one with --keep-current.")
    if any(fetched.imported.problems for _, fetched in results):
        raise click.exceptions.Exit(1)


@contextmanager
def _connected() -> Iterator[tuple[Database, Mapping[str, Client], Progress]]:
    settings = Settings.load()
    with (
        open_database(settings) as database,
        open_clients(settings) as clients,
        tqdm(unit=" records", leave=False, disable=None) as bar,
    ):

        def progress(received: int, expected: int) -> None:
            bar.total = expected
            bar.update(received - bar.n)

        yield database, clients, progress


def _search(
    service: str, words: tuple[str, ...], collection: str | None, keep_current: bool | None, as_json: bool, **how: Any
) -> None:
    search = Search(service, " ".join(" ".join(words).split()), collection or "")
    if not search.query:
        raise click.UsageError("The QUERY is empty.")
    with _connected() as (database, clients, progress):
        if keep_current is not None:
            searches.keep_current(database, search, keep_current)
        if keep_current is False:
            return say("The search is no longer kept current.", err=True)
        fetched = searches.fetch_search(database, clients[service], search, progress=progress, **how)
    return _report(fetched, as_json)


def _report(fetched: Fetched, as_json: bool) -> None:
    for note in fetched.notes:
        say(note, err=True)
    report(fetched.imported, as_json, expected=fetched.expected, received=fetched.received)
