"""Fetch a search's records, a page at a time, so that it can be resumed and later brought up to date."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.bulk import upsert_rows
from models.source_record import SavedSearch
from services.errors import PipelineError
from services.hashing import digest
from services.sources.fetching.europepmc import EuropePmc
from services.sources.fetching.pubmed import PubMed
from services.sources.fetching.registry import ClinicalTrialsGov
from services.sources.fetching.service import Client, Refused, Service
from services.sources.importing import Imported, Importer, Transactions
from services.sources.records import Notice

SERVICES: dict[str, type[Service]] = {"pubmed": PubMed, "europepmc": EuropePmc, "trials": ClinicalTrialsGov}
MOST = 100_000
# The services index a day's records a little later, and in their own time zones.
_OVERLAP = timedelta(days=2)

# Told how many records have come, and how many are expected.
Progress = Callable[[int, int], object]


@dataclass(frozen=True)
class Search:
    service: str
    query: str
    collection: str = ""

    @property
    def key(self) -> str:
        return digest(self.service, self.query, self.collection)

    @property
    def source(self) -> str:
        """Each of its records holds this, so a long query is shortened."""
        query = self.query if len(self.query) <= 200 else f"{self.query[:180]}… {digest(self.query, length=8)}"
        return f"{SERVICES[self.service].title}: {query}"


@dataclass
class Fetched:
    imported: Imported
    # The service's count, and what came, in this call and any that it resumes.
    expected: int = 0
    received: int = 0
    notes: list[str] = field(default_factory=list)


def fetch_search(
    database: Transactions,
    client: Client,
    search: Search,
    *,
    only_new: bool = False,
    most: int = MOST,
    progress: Progress = lambda received, expected: None,
) -> Fetched:
    """A fault of the service ends up in `imported.problems`, with all that came before it stored."""
    service, importer = SERVICES[search.service](client), Importer(database, search.collection or None)
    mark = _bookmark(database, search, only_new)
    since = date.fromisoformat(mark["since"]) if mark["since"] else None
    notes = [f"Resumed after {mark['received']:,} records."] if mark["position"] else []
    problems = importer.result.problems
    try:
        for page in service.pages(search.query, since, mark["position"] or None):
            mark["expected"] = mark["expected"] if page.total is None else page.total
            if mark["expected"] > most:
                raise Refused(f"{service.title} finds {mark['expected']:,} records. Narrow the query, or raise --max.")
            importer.add(search.source, page.items)
            mark["received"] += sum(not isinstance(item, Notice) for _, item in page.items)
            mark["position"] = page.position
            notes += page.notes
            _save(database, search, bookmark=mark if page.position else None)
            progress(mark["received"], mark["expected"])
    except Refused as error:
        # The service may be refusing the bookmark itself, since cursors expire.
        _save(database, search, bookmark=None)
        problems.append(str(error))
    except PipelineError as error:
        problems.append(f"{error} Run the same command again to go on from record {mark['received'] + 1:,}.")
    else:
        counted = f"{service.title} counts {mark['expected']:,} records, and sent {mark['received']:,}."
        if mark["received"] < mark["expected"] * (1 - service.overstates):
            _save(database, search, bookmark=None)
            problems.append(f"{counted} Run the same command again.")
        else:
            _save(database, search, bookmark=None, fetched_at=mark["started"])
            notes.append(counted)
    return Fetched(importer.finish(), mark["expected"], mark["received"], notes)


def keep_current(database: Transactions, search: Search, wanted: bool) -> None:
    _save(database, search, keep_current=wanted)


def saved_searches(session: Session) -> list[SavedSearch]:
    return list(session.scalars(select(SavedSearch).order_by(SavedSearch.service, SavedSearch.query)))


def fetch_kept_current(database: Transactions, clients: Mapping[str, Client]) -> Iterator[tuple[Search, Fetched]]:
    """Fetch what is new for each search that is kept current. One that fails does not stop the others."""
    with database.begin() as session:
        searches = [
            Search(row.service, row.query, row.collection) for row in saved_searches(session) if row.keep_current
        ]
    for search in searches:
        yield search, fetch_search(database, clients[search.service], search, only_new=True)


def _bookmark(database: Transactions, search: Search, only_new: bool) -> dict[str, Any]:
    """That of the unfinished fetch, if it covers what is asked for now, or else a new one."""
    with database.begin() as session:
        saved = session.get(SavedSearch, search.key)
        if saved and saved.bookmark and (only_new or not saved.bookmark["since"]):
            return dict(saved.bookmark)
        since = (saved.fetched_at - _OVERLAP).date().isoformat() if saved and saved.fetched_at and only_new else None
    return {"started": datetime.now(UTC).isoformat(), "since": since, "position": "", "expected": 0, "received": 0}


def _save(database: Transactions, search: Search, **columns: object) -> None:
    with database.begin() as session:
        upsert_rows(session, SavedSearch, [{"key": search.key, **vars(search), **columns}], ["key"])
