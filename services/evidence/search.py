"""A page of the evidence search, and counts of what it holds and leaves out."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from models.bulk import among
from models.fact import Measure
from models.study import OVERALL
from models.views import all_evidence
from services.evidence.selection import FACT, Selection
from services.exports.facts import Json, as_fact

PAGE = 20
# Counting a whole database takes seconds, so a page's counts and plot cover this many publications at a time.
WINDOW = 400
MOST_PLOTTED = 100

_IS_HAZARD_RATIO = (FACT.measure == Measure.HAZARD_RATIO.value) & (FACT.value > 0)
IN_ORDER = (
    *(FACT.year.desc().nulls_last(), FACT.publication_id.desc(), FACT.quote_start, FACT.quote_end),
    # The arms of one result stand together, and their comparison after them.
    *(FACT.subgroup != OVERALL, FACT.subgroup, FACT.endpoint, FACT.term, FACT.timepoint.nulls_first()),
    *(FACT.grade_min.nulls_first(), FACT.kind.desc(), FACT.arm, FACT.key),
)


@dataclass
class Counts:
    # The facts shown, and the hazard ratios among them, by publication.
    shown: Counter[int] = field(default_factory=Counter)
    hazard_ratios: Counter[int] = field(default_factory=Counter)
    # By reason. A fact with several counts under the first.
    left_out: Counter[str] = field(default_factory=Counter)
    # Shown, though another report may replace them.
    unclear: int = 0

    def add(self, more: "Counts") -> None:
        self.shown.update(more.shown)
        self.hazard_ratios.update(more.hazard_ratios)
        self.left_out.update(more.left_out)
        self.unclear += more.unclear


def count_facts(session: Session, selection: Selection, ids: Collection[int]) -> Counts:
    counts, groups = Counts(), (FACT.publication_id, FACT.left_out)
    sums = func.count(), func.count().filter(_IS_HAZARD_RATIO), func.count(FACT.order_unclear)
    counted = select(*groups, *sums).where(selection.matches(ids)).group_by(*groups)
    for id, reasons, facts, ratios, unclear in session.execute(counted):
        if reason := next((reason for reason in reasons if reason not in selection.filters.include), None):
            counts.left_out[reason] += facts
        else:
            counts.shown[id] += facts
            counts.hazard_ratios[id] += ratios
            counts.unclear += unclear
    return counts


@dataclass(frozen=True)
class Found:
    # The positions in the selection that the counts cover, and how many it has in all.
    window: range
    publications: int
    counts: Counts
    facts: dict[int, list[Json]]
    hazard_ratios: list[Json]
    # Where the neighbouring pages start.
    previous: int | None
    next: int | None


def search(session: Session, selection: Selection, start: int = 0) -> Found:
    ids = selection.ids
    first = start - start % WINDOW
    window = range(first, min(first + WINDOW, len(ids)))
    counts = count_facts(session, selection, [ids[place] for place in window])
    filled = [place for place in window if counts.shown[ids[place]]]
    before, after = [place for place in filled if place < start], [place for place in filled if place >= start]

    plotted = [ids[place] for place in filled if counts.hazard_ratios[ids[place]]][:MOST_PLOTTED]
    return Found(
        window,
        len(ids),
        counts,
        by_publication(read_facts(session, selection.shows([ids[place] for place in after[:PAGE]]))),
        read_facts(session, selection.shows(plotted) & _IS_HAZARD_RATIO, MOST_PLOTTED),
        previous=before[-PAGE:][0] if before else first - PAGE if first else None,
        next=after[PAGE] if len(after) > PAGE else window.stop if window.stop < len(ids) else None,
    )


def read_facts(session: Session, which: ColumnElement[bool], limit: int | None = None) -> list[Json]:
    """Rows of `all_evidence` in the facts format: the newest paper first, and its facts in the order of its text."""
    rows = session.execute(select(all_evidence).where(which).order_by(*IN_ORDER).limit(limit))
    names = list(map(str, rows.keys()))
    return [as_fact(dict(zip(names, row, strict=True))) for row in rows]


def facts_of(session: Session, ids: Collection[int]) -> dict[int, list[Json]]:
    """All that these publications have, with those that default views leave out."""
    return by_publication(read_facts(session, among(FACT.publication_id, ids)))


def by_publication(facts: Sequence[Json]) -> dict[int, list[Json]]:
    grouped = defaultdict(list)
    for fact in facts:
        grouped[fact["publication_id"]].append(fact)
    return grouped
