"""The evidence export. It reads publications in pages, and holds no connection while it waits for its reader."""

import io
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar, cast

import orjson
from psycopg import Connection
from sqlalchemy import select
from sqlalchemy.orm import Session, sessionmaker

from services.errors import PipelineError
from services.evidence.filters import Filters
from services.evidence.search import IN_ORDER, Counts, by_publication, count_facts, read_facts
from services.evidence.selection import Selection
from services.exports.evidence_columns import COLUMNS, CSV_COLUMNS
from services.exports.facts import FACT_TABLES, Json, with_facts

T = TypeVar("T")

FORMATS = ("csv", "xlsx", "jsonl", "json")
MOST_IN_WORKBOOK = 50_000

_PAGE = 500
# The database does most of the work, and uses one core for a query.
_AT_ONCE = 2
_OF_PUBLICATION = ("publication_id", "publication", "title", "year", "retracted", "trials", "phase", "population")
_NOT_OF_FACT = {*_OF_PUBLICATION, "kind", "concept_id", "arm_kind", "arm_n", "interventions", "left_out"}
_NUMBERS = ("participants", "median_follow_up", "follow_up_unit", "data_cutoff", "n", "dose", "dose_unit")


class EvidenceExport:
    def __init__(self, database: sessionmaker[Session], filters: Filters) -> None:
        self._database = database
        with database() as session:
            self._selection = Selection(session, filters)
        # Complete once the last chunk has been taken.
        self.counts = Counts()

    def chunks(self, format_: str) -> Iterator[bytes]:
        """A workbook is made before this returns, and the other formats as they are read."""
        writers = {"csv": self._csv, "xlsx": self._workbook, "jsonl": self._jsonl, "json": self._json}
        return writers[format_]()

    def _pages(self, read: Callable[[list[int]], T]) -> Iterator[T]:
        """What `read` makes of each page's publications that have facts to show, in order."""

        def count_and_read(ids: list[int]) -> tuple[Counts, T]:
            with self._database() as session:
                counts = count_facts(session, self._selection, ids)
            return counts, read([id for id in ids if counts.shown[id]])

        ids, ahead = self._selection.ids, deque[Future[tuple[Counts, T]]]()
        with ThreadPoolExecutor(_AT_ONCE) as readers:
            for start in range(0, len(ids), _PAGE):
                ahead.append(readers.submit(count_and_read, ids[start : start + _PAGE]))
                while len(ahead) > (_AT_ONCE if start + _PAGE < len(ids) else 0):
                    counts, page = ahead.popleft().result()
                    self.counts.add(counts)
                    yield page

    def _csv(self) -> Iterator[bytes]:
        yield f"{','.join(COLUMNS)}\n".encode()
        yield from self._pages(self._lines)

    def _lines(self, ids: list[int]) -> bytes:
        """PostgreSQL writes them, several times faster than Python can."""
        with self._database() as session:
            rows = select(*CSV_COLUMNS).where(self._selection.shows(ids)).order_by(*IN_ORDER)
            query = rows.compile(session.get_bind(), compile_kwargs={"render_postcompile": True})
            connection = cast(Connection[Any], session.connection().connection.driver_connection)
            with connection.cursor().copy(f"COPY ({query}) TO STDOUT WITH CSV".encode(), query.params) as lines:
                return b"".join(lines)

    def _jsonl(self) -> Iterator[bytes]:
        return (orjson.dumps(publication, option=orjson.OPT_APPEND_NEWLINE) for publication in self._publications())

    def _json(self) -> Iterator[bytes]:
        yield b"["
        for index, publication in enumerate(self._publications()):
            yield (b",\n" if index else b"\n") + orjson.dumps(publication)
        yield b"\n]\n"

    def _workbook(self) -> Iterator[bytes]:
        # openpyxl is slow to load.
        from services.exports.evidence_workbook import write_evidence_workbook

        pages = []
        for ids in self._pages(list):
            pages.append(ids)
            if self.counts.shown.total() > MOST_IN_WORKBOOK:
                raise PipelineError(
                    f"A workbook takes at most {MOST_IN_WORKBOOK:,} facts. Add a filter, or choose CSV."
                )
        file = io.BytesIO()
        facts = (fact for ids in pages for fact in self._facts(ids))
        write_evidence_workbook(file, facts, self._selection.filters, self.counts)
        return iter([file.getvalue()])

    def _facts(self, ids: list[int]) -> list[Json]:
        with self._database() as session:
            return read_facts(session, self._selection.shows(ids))

    def _publications(self) -> Iterator[Json]:
        for facts in self._pages(self._facts):
            ids = list(by_publication(facts))
            by_kind = {kind: by_publication([f for f in facts if f"{f['kind']}s" == kind]) for kind in FACT_TABLES}
            with self._database() as session:
                publications = list(with_facts(session, ids, by_kind))
            for publication in publications:
                for kind in FACT_TABLES:
                    publication[kind] = [_own_keys(fact) for fact in publication[kind]]
                if "flagged" not in self._selection.filters.include:
                    _remove_flagged_numbers(publication)
                yield publication


def _own_keys(fact: Json) -> Json:
    return {key: value for key, value in fact.items() if key not in _NOT_OF_FACT}


def _remove_flagged_numbers(publication: Json) -> None:
    """Facts refer to a design or an arm, so a flagged one stays and loses its numbers."""
    arms = publication["arms"]
    for part in (publication["design"], *arms, *(drug for arm in arms for drug in arm["interventions"])):
        if part["verdict"] == "flagged":
            for key in _NUMBERS:
                part.pop(key, None)
