"""Marks the papers that are no independent evidence: retracted, of the same trial, or already cited.

Marks are set when a search is read, since a retraction or a trial link can arrive after it was made.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.bulk import among
from models.publication import Publication
from models.trial_report import TrialLink
from services.appraisal.counter_evidence import Candidate, Search
from services.publications.registry_ids import find_registry_ids


def candidate_of(paper: Publication) -> Candidate:
    known = {name: getattr(paper, name) for name in ("pmid", "doi", "label", "title", "year", "retracted")}
    return Candidate(publication_id=paper.id, registry_ids=_named_trials(paper), **known)


def mark(session: Session, searches: Sequence[tuple[Publication, Search]]) -> None:
    """Sets the marks of each publication's candidates."""
    ids = {found.publication_id for _, search in searches for found in search.candidates if found.publication_id}
    papers = {paper.id: paper for paper in session.scalars(select(Publication).where(among(Publication.id, ids)))}
    own = _own_trials(session, [*papers.values(), *(subject for subject, _ in searches)])
    for subject, search in searches:
        named, report = set(_named_trials(subject)), _report_text(subject).lower()
        for found in search.candidates:
            if paper := papers.get(found.publication_id or 0):
                found.retracted = paper.retracted
            found.same_trial |= bool(own[subject.id] & own[found.publication_id])
            found.names_same_trial = not (named | own[subject.id]).isdisjoint(
                [*found.registry_ids, *own[found.publication_id]]
            )
            found.cited = bool(report) and _cites(report, found)


def _own_trials(session: Session, papers: Sequence[Publication]) -> defaultdict[int | None, set[str]]:
    """Known only where the publications workflow has told a paper's own trial from those that it cites."""
    own = defaultdict[int | None, set[str]](set, {p.id: set(p.llm_data.get("registry_records", ())) for p in papers})
    links = select(TrialLink.publication_id, TrialLink.registry_id)
    for id, registry_id in session.execute(links.where(among(TrialLink.publication_id, (p.id for p in papers)))):
        own[id].add(registry_id)
    return own


def _named_trials(paper: Publication) -> list[str]:
    listed = " ".join(record.get("accession") or "" for record in paper.api_registry_records)
    return find_registry_ids(f"{paper.title}\n{paper.abstract}\n{listed}\n{_report_text(paper)}")


def _report_text(publication: Publication) -> str:
    return " ".join(part["text"] for part in publication.full_text or ()) if publication.confidential else ""


def _cites(report: str, paper: Candidate) -> bool:
    names = [re.escape(name.lower().rstrip(".")) for name in (paper.doi, paper.title) if name and len(name) > 10]
    names += [rf"(?:pmid:?\s*|pubmed\S*/){paper.pmid}"] if paper.pmid else []
    return any(re.search(rf"{name}(?![.-]?\w)", report) for name in names)
