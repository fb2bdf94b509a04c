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
    trials = _trials_of(session, [*papers.values(), *(subject for subject, _ in searches)])
    for subject, search in searches:
        report = " ".join(part["text"] for part in subject.full_text or ()).lower() if subject.confidential else ""
        for found in search.candidates:
            if paper := papers.get(found.publication_id or 0):
                found.retracted, found.registry_ids = paper.retracted, trials[paper.id]
            found.same_trial |= not set(found.registry_ids).isdisjoint(trials[subject.id])
            found.cited = bool(report) and _cites(report, found)


def _trials_of(session: Session, papers: Sequence[Publication]) -> dict[int, list[str]]:
    """The publications workflow tells a paper's own trial from those that it cites. Until it has, any ID counts."""
    linked = defaultdict(list)
    links = select(TrialLink.publication_id, TrialLink.registry_id).order_by(TrialLink.registry_id)
    for id, registry_id in session.execute(links.where(among(TrialLink.publication_id, (p.id for p in papers)))):
        linked[id].append(registry_id)
    return {p.id: linked[p.id] or p.llm_data.get("registry_records", _named_trials(p)) for p in papers}


def _named_trials(paper: Publication) -> list[str]:
    listed = " ".join(record.get("accession") or "" for record in paper.api_registry_records)
    return find_registry_ids(f"{paper.title}\n{paper.abstract}\n{listed}")


def _cites(report: str, paper: Candidate) -> bool:
    names = [re.escape(name.lower().rstrip(".")) for name in (paper.doi, paper.title) if name and len(name) > 10]
    names += [rf"(?:pmid:?\s*|pubmed\S*/){paper.pmid}"] if paper.pmid else []
    return any(re.search(rf"{name}(?![.-]?\w)", report) for name in names)
