"""Finds the papers in PubMed that may answer a document's questions.

They are not imported: every workflow in use would take them up, and their own appraisals would fetch yet more.
"""

from datetime import UTC, datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.bulk import among_texts
from models.publication import Publication
from services.appraisal.counterfactual import Analysis
from services.appraisal.search import in_turns
from services.sources.fetching.pubmed import PubMed
from services.sources.fetching.service import OPEN_CLIENTS
from services.sources.paper import Copy, Paper
from services.sources.records import Notice, Record


def pubmed_papers(session: Session, subject: Publication, analysis: Analysis, count: int) -> list[Publication]:
    """Up to `count` for each claim, by PubMed's own ranking. One that is stored comes as its row."""
    with session.info[OPEN_CLIENTS]() as clients:
        pubmed, pmids = PubMed(clients["pubmed"]), list[str]()
        for claim in analysis.main_claims:
            # One more, as the paper itself is likely to be among them.
            found = (pubmed.best(f"{asked.query} AND hasabstract", count + 1) for asked in analysis.questions_on(claim))
            pmids += [pmid for pmid in in_turns(found) if pmid != subject.pmid][:count]
        stored = session.scalars(select(Publication).where(among_texts(Publication.pmid, pmids))).all()
        others = sorted(set(pmids).difference(paper.pmid for paper in stored if paper.abstract))
        items = [item for page in pubmed.records(others) for _, item in page.items]

    now = datetime.now(UTC)
    papers = [paper for paper in stored if paper.abstract]
    for record in (item for item in items if isinstance(item, Record)):
        notices = [(item, now) for item in items if isinstance(item, Notice) and item.pmid == record.pmid]
        papers.append(Publication(**Paper([Copy(record, PubMed.title, now, 0)]).columns(notices)))
    return [paper for paper in papers if paper.abstract and not paper.hidden]
