"""Work without calls: settles the rows whose answers are in the log, and names the requests that the rest need."""

from collections.abc import Iterator, Sequence

from pipeline.database import Database
from pipeline.llm.request import Request, Template
from pipeline.runner.claims import Claim, peek
from pipeline.runner.page import Page
from pipeline.runner.runs import Tally
from pipeline.runner.scope import Scope
from pipeline.runner.store import Stored, run_code, store
from pipeline.settings import Settings
from services.step import CodeStep
from services.workflow.registry import Entry


class Offline:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.database = database
        self.settings = settings
        self.tally = Tally()
        self.settled: set[int] = set()

    def walk(self, entries: Sequence[Entry], scope: Scope) -> Iterator[Request]:
        """Goes through the steps' pending rows, earliest step first. Yields each request once."""
        for entry in entries:
            seen, last = set(), 0
            while entry.settings.enabled:
                with self.database() as session:
                    claims = peek(session, entry.name, scope, last, entry.step.page_size)
                if not claims:
                    break
                last, admitted = claims[-1].subject_id, set(scope.admit([claim.subject_id for claim in claims]))
                for request in self._settle(entry, [claim for claim in claims if claim.subject_id in admitted]):
                    if (request.question_hash, request.turn) not in seen:
                        seen.add((request.question_hash, request.turn))
                        yield request

    def _settle(self, entry: Entry, claims: Sequence[Claim]) -> list[Request]:
        if isinstance(entry.step, CodeStep):
            self._count(run_code(self.database.begin, entry.step, claims))
            return []
        with self.database() as session:
            page = Page(session, Template.of(entry, self.settings), claims)
            page.recall(session)
        needs = [(row, row.requests()) for row in page.rows]
        if settled := [row for row, requests in needs if not requests]:
            self._count(store(self.database.begin, entry.step, settled))
        return [request for _, requests in needs for request in requests]

    def _count(self, stored: list[Stored]) -> None:
        self.tally.add(stored)
        self.settled.update(row.subject_id for row in stored)
