"""The records export: what became of each imported record, and the counts for a PRISMA diagram."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Row, select
from sqlalchemy.orm import Session

from models.publication import Publication
from models.source_record import SourceRecord
from models.step_result import State, StepResult
from services.sources.records import ATTACHED, LOOK_UP
from services.workflow.registry import Registry

Json = dict[str, Any]

_OWN = ("pmid", "doi", "title", "authors", "journal", "year", "abstract")
COLUMNS = (
    *("record", "source", "place", "collections", "publication", "outcome", "reason", "duplicate_of", "matched_by"),
    *("notices", *_OWN),
)
_NOTED = ("source", "place", "outcome", "reason", "duplicate_of", "matched_by")
_LAST_STEP = "post_process_publications"


def record_rows(session: Session, collection: str | None = None) -> Iterator[Json]:
    """A publication's records stand together: the first carries its outcome, and the rest are its duplicates."""
    statement = (
        select(
            SourceRecord.__table__,
            *(getattr(Publication, name).label(f"row_{name}") for name in _OWN),
            *(Publication.hidden, Publication.retracted, Publication.notices, Publication.llm_data_processed),
        )
        .outerjoin(Publication, Publication.id == SourceRecord.publication_id)
        .where(SourceRecord.source.not_in([ATTACHED, LOOK_UP]))
        .where(*([SourceRecord.collections.contains([collection])] if collection else []))
        .order_by(SourceRecord.publication_id, SourceRecord.id)
    )
    stops = _stops(session)
    earlier: list[Row[Any]] = []
    for row in session.execute(statement.execution_options(yield_per=1_000)):
        where = {"record": row.id, "source": row.source, "place": row.place, "collections": row.collections}
        if row.rejected:
            yield where | {"outcome": "rejected", "reason": row.rejected}
            continue
        if earlier and earlier[0].publication_id != row.publication_id:
            earlier = []
        # A duplicate shows what it says itself, so that a wrong merge can be seen.
        own = {name: row.content.get(name) if earlier else getattr(row, f"row_{name}") for name in _OWN}
        outcome = _repeat(row, earlier) if earlier else _outcome(row, stops)
        yield where | own | outcome | {"publication": f"row:{row.publication_id}", "notices": row.notices}
        earlier.append(row)


def _repeat(row: Row[Any], earlier: list[Row[Any]]) -> Json:
    """A record that its own source has sent again, revised, was not identified twice."""
    revised = any(
        other.source == row.source
        and other.imported_at != row.imported_at
        and all(other.content.get(name) == row.content.get(name) for name in ("pmid", "doi", "accession"))
        for other in earlier
    )
    return {
        "outcome": "revision" if revised else "duplicate",
        "duplicate_of": earlier[0].id,
        "matched_by": row.matched_by or "a later record",
    }


def _outcome(row: Row[Any], stops: dict[int, Json]) -> Json:
    if row.hidden:
        return {"outcome": "removed", "reason": "deleted from PubMed"}
    if row.retracted:
        return {"outcome": "removed", "reason": "retracted"}
    if row.llm_data_processed:
        return {"outcome": "included"}
    if not row.row_abstract:
        return {"outcome": "removed", "reason": "no abstract"}
    return stops.get(row.publication_id, {"outcome": "waiting"})


def _stops(session: Session) -> dict[int, Json]:
    """The publications that will not reach the evidence tables, with the first step's reason."""
    registry = Registry.load(session)
    needed = [entry for entry in registry if entry.name in {*registry[_LAST_STEP].ancestors, _LAST_STEP}]
    stops: dict[int, Json] = {}
    for entry in reversed(needed):
        states = [State.EXCLUDED] if entry.step.can_skip else [State.EXCLUDED, State.FAILED]
        rows = select(StepResult.subject_id, StepResult.state, StepResult.reason)
        for id, state, reason in session.execute(
            rows.where(StepResult.step == entry.name, StepResult.state.in_(states))
        ):
            stops[id] = {"outcome": str(state), "reason": reason if state is State.EXCLUDED else f"{entry.name} failed"}
    return stops


@dataclass
class Flow:
    """Counts the rows that pass through it."""

    by_source: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[str] = field(default_factory=Counter)
    reasons: dict[str, Counter[str]] = field(default_factory=lambda: {"removed": Counter(), "excluded": Counter()})

    def of(self, rows: Iterable[Json]) -> Iterator[Json]:
        for row in rows:
            self.by_source[row["source"]] += row["outcome"] != "revision"
            self.outcomes[row["outcome"]] += 1
            if row["outcome"] in self.reasons:
                self.reasons[row["outcome"]][row["reason"]] += 1
            yield row

    def counts(self) -> Json:
        """In the order of the diagram's boxes. `<name>_by` divides the count before it."""
        outcomes = self.outcomes
        return {
            "identified": self.by_source.total(),
            "identified_by": self.by_source,
            "duplicates": outcomes["duplicate"],
            "rejected": outcomes["rejected"],
            "removed": outcomes["removed"],
            "removed_by": self.reasons["removed"],
            "screened": sum(outcomes[name] for name in ("excluded", "failed", "waiting", "included")),
            "excluded": outcomes["excluded"],
            "excluded_by": self.reasons["excluded"],
            **{name: outcomes[name] for name in ("failed", "waiting", "included")},
        }


def ris_lines(rows: Iterable[Json]) -> Iterator[str]:
    """What became of each record is in its notes."""
    for row in rows:
        if row["outcome"] == "rejected":
            continue
        notes = [f"{name.replace('_', ' ').capitalize()}: {row[name]}" for name in _NOTED if row.get(name)]
        notes += row["notices"]
        tags = [
            *(("TY", "JOUR"), ("ID", row["record"]), ("TI", row["title"])),
            *(("AU", name) for name in row["authors"] or ()),
            *(("T2", row["journal"]), ("PY", row["year"]), ("DO", row["doi"]), ("AB", row["abstract"])),
            *(("N1", note) for note in ([f"PMID: {row['pmid']}"] if row["pmid"] else []) + notes),
        ]
        # A line break in a value would let its text pass for a tag.
        yield from (f"{tag}  - {' '.join(str(value).splitlines())}" for tag, value in tags if value)
        yield "ER  - \n"
