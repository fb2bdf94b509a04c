"""Import files, and whatever else yields records."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import IO, Protocol

import orjson
from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from models.bulk import among, insert_rows
from models.publication import Publication
from models.source_record import SourceRecord
from services.errors import PipelineError
from services.hashing import digest
from services.sources import formats
from services.sources.matching import title_key
from services.sources.page import Incoming, store_page
from services.sources.paper import Copy
from services.sources.reading_ahead import read_ahead
from services.sources.records import BadFile, Notice, Placed, Record, Rejection, Trial
from services.sources.trials import store_trials

PAGE = 1_000
# Whole articles are a hundred times the size of an abstract.
_PAGE_BYTES = 20_000_000
# From this many bytes, a second process repays its start.
LARGE_FILE = 5_000_000


class Transactions(Protocol):
    def begin(self) -> AbstractContextManager[Session]: ...


@dataclass
class Imported:
    """Each record read is counted once: as added, updated, a duplicate or rejected."""

    read: int = 0
    added: int = 0
    updated: int = 0
    rejected: int = 0
    # Of those read, registry records.
    trials: int = 0
    # Earlier rows that turned out to be one paper with another.
    merged: int = 0
    # Publications that these records or notices concern, by what they now are.
    without_abstract: int = 0
    retracted: int = 0
    deleted: int = 0
    # Files that could not be read to their end.
    unreadable: int = 0
    # A message for each rejected record and unreadable file.
    problems: list[str] = field(default_factory=list)
    # The publications of all the records, new or not, once each and in the order read.
    publication_ids: list[int] = field(default_factory=list)

    @property
    def duplicates(self) -> int:
        return self.read - self.added - self.updated - self.rejected

    def counts(self) -> dict[str, int]:
        names = "read added updated duplicates rejected trials merged without_abstract retracted deleted unreadable"
        return {name: getattr(self, name) for name in names.split()}

    def summary(self) -> str:
        counts = self.counts()
        said = [f"{counts.pop(name):,} {name}" for name in ("read", "added", "updated", "duplicates", "rejected")]
        more = [f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items() if count]
        return ", ".join(said) + (f" ({', '.join(more)})." if more else ".")


def import_paths(
    database: Transactions,
    paths: Iterable[Path],
    collection: str | None = None,
    progress: Callable[[int], object] = lambda size: None,
) -> Imported:
    """Import files and folders. Bad records and files are in `problems`; `progress` gets each count of bytes read."""
    importer = Importer(database, collection)
    for path in files_in(paths):
        importer.add_file(path, progress)
    return importer.finish()


def files_in(paths: Iterable[Path]) -> list[Path]:
    """Folders give their files in order of name, which is the order of NLM's updates."""
    files = []
    for path in paths:
        if not path.exists():
            raise PipelineError(f"There is no file or folder {path}. Check the name.")
        inside = [file for file in sorted(path.rglob("*")) if file.is_file() and _is_export(file.relative_to(path))]
        if path.is_dir() and not inside:
            raise PipelineError(f"The folder {path} holds no files. Name the folder with your exports.")
        files += inside or [path]
    return files


def _printable(name: str) -> str:
    """A file's name can hold bytes that are no text."""
    return name.encode(errors="replace").decode()


def _is_export(file: Path) -> bool:
    """Not what an operating system, Excel or NLM leaves beside one."""
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in file.parts)
    return not hidden and file.suffix != ".md5" and file.name.lower() not in ("thumbs.db", "desktop.ini")


@dataclass
class _Page:
    records: list[Incoming] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)
    rejections: list[dict[str, object]] = field(default_factory=list)


class Importer:
    """Takes the items of any number of sources, and stores them a page a transaction."""

    def __init__(self, database: Transactions, collection: str | None = None) -> None:
        self.database = database
        self.collection = collection
        self.result = Imported()
        self._ids: dict[int, None] = {}
        self._touched: set[int] = set()

    def add_file(self, path: Path, progress: Callable[[int], object]) -> None:
        try:
            with path.open("rb") as stream:
                is_large = path.stat().st_size >= LARGE_FILE
                items = read_ahead(path, progress) if is_large else formats.read(stream, progress)
                self._add_read(items, _printable(path.name), progress, _printable(str(path)))
        except OSError as error:
            self._unreadable(_printable(str(path)), f"{error.strerror or error}; check the file")

    def add_stream(self, stream: IO[bytes], source: str, progress: Callable[[int], object]) -> None:
        self._add_read(formats.read(stream, progress), source, progress, source)

    def _add_read(self, items: Iterable[Placed], source: str, progress: Callable[[int], object], shown_as: str) -> None:
        with self.database.begin() as session:
            # They are found again if the file has not been mended.
            earlier = (SourceRecord.source == source, SourceRecord.publication_id.is_(None))
            session.execute(delete(SourceRecord).where(*earlier))
        try:
            self.add(source, items, shown_as, lambda: progress(0))
        except BadFile as error:
            self._unreadable(shown_as, str(error))

    def add(
        self, source: str, items: Iterable[Placed], shown_as: str = "", on_page: Callable[[], object] = lambda: None
    ) -> None:
        """Returns when all is committed. PostgreSQL stores each page while the next is being read."""
        now = datetime.now(UTC)
        with ThreadPoolExecutor(1) as writer:
            writing: Future[None] | None = None
            try:
                for page in self._pages(source, items, shown_as or source, now):
                    if writing:
                        writing.result()
                    writing = writer.submit(self._store, page, now)
                    on_page()
            finally:
                if writing:
                    writing.result()

    def finish(self) -> Imported:
        shown = ~Publication.hidden
        counts = select(
            func.count().filter(shown, Publication.abstract.is_(None)),
            func.count().filter(shown, Publication.retracted),
            func.count().filter(Publication.hidden, Publication.merged_into_id.is_(None)),
        ).where(among(Publication.id, self._ids.keys() | self._touched))
        result = self.result
        with self.database.begin() as session:
            result.without_abstract, result.retracted, result.deleted = session.execute(counts).one()
        result.publication_ids = list(self._ids)
        return result

    def _unreadable(self, name: str, reason: str) -> None:
        self.result.unreadable += 1
        self.result.problems.append(f"{name}: {reason}.")

    def _pages(self, source: str, items: Iterable[Placed], shown_as: str, now: datetime) -> Iterator[_Page]:
        page, count, size = _Page(), 0, 0
        repeats: Counter[bytes] = Counter()
        try:
            for place, item in items:
                if isinstance(item, Record):
                    content = orjson.dumps((source, item))
                    hashed = sha256(content).digest()[:12]
                    repeats[hashed] += 1
                    key = f"{hashed.hex()}.{repeats[hashed]}"
                    page.records.append(Incoming(key, place, Copy(item, source, now, title_key(item))))
                    size += len(content)
                elif isinstance(item, Notice):
                    page.notices.append(item)
                elif isinstance(item, Trial):
                    page.trials.append(item)
                else:
                    page.rejections.append(self._reject(source, place, item, shown_as))
                self.result.read += not isinstance(item, Notice)
                count += 1
                if count >= PAGE or size >= _PAGE_BYTES:
                    yield page
                    page, count, size = _Page(), 0, 0
        except BadFile:
            yield page
            raise
        yield page

    def _reject(self, source: str, place: str, rejection: Rejection, shown_as: str) -> dict[str, object]:
        self.result.rejected += 1
        self.result.problems.append(f"{shown_as}, {place}: {rejection.reason}.")
        return {
            "key": digest(source, place, rejection.reason),
            "source": source,
            "place": place,
            "rejected": rejection.reason,
            "collections": [self.collection] if self.collection else [],
        }

    def _store(self, page: _Page, now: datetime) -> None:
        result = self.result
        if page.trials:
            with self.database.begin() as session:
                added, updated = store_trials(session, page.trials)
            result.trials += len(page.trials)
            result.added += added
            result.updated += updated
        if page.records or page.notices or page.rejections:
            with self.database.begin() as session:
                stored = store_page(session, page.records, page.notices, self.collection, now)
                insert_rows(session, SourceRecord, page.rejections, "ON CONFLICT DO NOTHING")
            result.added += len(stored.added)
            result.updated += len(stored.changed.intersection(stored.ids) - self._touched)
            result.merged += len(stored.merged)
            self._touched |= stored.added | stored.changed
            self._ids.update(dict.fromkeys(stored.ids))
            for id in stored.merged:
                self._ids.pop(id, None)
