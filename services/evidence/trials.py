"""A trial's reports, in the order of their data."""

from dataclasses import dataclass
from itertools import pairwise

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.clinical_trial import ClinicalTrial
from models.publication import Publication
from models.trial_report import TrialLink, TrialReport
from services.evidence.reports import is_later
from services.evidence.search import facts_of
from services.exports.facts import Json
from services.publications.registry_ids import canonical_registry_id


@dataclass(frozen=True)
class Reported:
    publication: Publication
    design: TrialReport | None
    facts: list[Json]

    @property
    def cutoff(self) -> str | None:
        """The latest that code has found in the text."""
        return max((fact["data_cutoff"] for fact in self.facts if "data_cutoff" in fact), default=None)


@dataclass(frozen=True)
class Trial:
    registry_id: str
    record: ClinicalTrial | None
    # The earliest cutoff first, and those with none last.
    reports: list[Reported]

    @property
    def is_order_unclear(self) -> bool:
        cutoffs = [report.cutoff for report in self.reports if report.facts]
        return not all(is_later(later, earlier) for earlier, later in pairwise(cutoffs))


def find_trial(session: Session, typed: str) -> Trial | None:
    """By its registry ID or any alias."""
    name = canonical_registry_id(typed) or typed
    named = (ClinicalTrial.registry_id == name) | ClinicalTrial.aliases.contains([name])
    record = session.scalar(select(ClinicalTrial).where(named).order_by(ClinicalTrial.registry_id != name).limit(1))
    registry_id = record.registry_id if record else name
    linked = select(Publication, TrialReport).join(TrialLink, TrialLink.publication_id == Publication.id)
    linked = linked.outerjoin(TrialReport, TrialReport.publication_id == Publication.id)
    rows = session.execute(linked.where(TrialLink.registry_id == registry_id, ~Publication.hidden)).all()
    facts = facts_of(session, [publication.id for publication, _ in rows])
    reports = [Reported(publication, design, facts[publication.id]) for publication, design in rows]
    reports.sort(key=lambda r: (r.cutoff is None, r.cutoff, r.publication.year or 0, r.publication.id))
    return Trial(registry_id, record, reports) if record or reports else None
