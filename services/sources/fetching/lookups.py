"""Fetch particular records: the abstracts that publications lack, and the trials that they name."""

from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, Text, cast, func, select
from sqlalchemy.orm import Session

from models.bulk import among, among_texts
from models.clinical_trial import ClinicalTrial
from models.publication import Publication
from services.errors import PipelineError
from services.lookup import collection_ids
from services.publications.registry_ids import find_registry_ids
from services.sources.fetching.pubmed import PubMed
from services.sources.fetching.registry import ClinicalTrialsGov
from services.sources.fetching.searches import Fetched, Progress
from services.sources.fetching.service import Client
from services.sources.importing import Importer, Transactions
from services.sources.records import LOOK_UP, Record, Trial


def fetch_missing_abstracts(
    database: Transactions, client: Client, collection: str | None, progress: Progress
) -> Fetched:
    """By PMID, or else by DOI. `collection` narrows which publications are looked up."""
    with database.begin() as session:
        lacking = select(Publication.id, Publication.pmid, Publication.doi).where(Publication.abstract.is_(None))
        rows = session.execute(lacking.where(*_in_scope(session, collection)).order_by(Publication.id)).all()
    pmids = {row.pmid for row in rows if row.pmid}
    dois = {row.doi for row in rows if row.doi and not row.pmid}
    pubmed, importer, notes = PubMed(client), Importer(database), []
    try:
        wanted = sorted(pmids.union(pubmed.pmids_of(sorted(dois))))
        for page in pubmed.records(wanted):
            # A search for a DOI that PubMed lacks can fall back on its words, and find other papers.
            items = [
                (place, item)
                for place, item in page.items
                if not isinstance(item, Record) or item.pmid in pmids or item.doi in dois
            ]
            importer.add(LOOK_UP, items)
            notes += page.notes
            progress(importer.result.read, len(wanted))
    except PipelineError as error:
        importer.result.problems.append(f"{error} Run the same command again.")
    with database.begin() as session:
        still = session.execute(
            lacking.where(among(Publication.id, [row.id for row in rows]), ~Publication.hidden)
        ).all()
    notes.append(f"Filled {len(rows) - len(still):,} of {len(rows):,} missing abstracts.")
    return Fetched(importer.finish(), len(rows), len(rows) - len(still), notes)


def trials_named_by_papers(session: Session, collection: str | None, *, only_new: bool) -> list[str]:
    """NCT numbers from titles, abstracts, databank lists and the web search step."""
    found_on_the_web = Publication.llm_data["web_search_registry_records"].astext
    named = func.concat_ws(
        " ", Publication.title, Publication.abstract, cast(Publication.api_registry_records, Text), found_on_the_web
    )
    texts = select(named).where(named.ilike("%nct%"), *_in_scope(session, collection))
    ids = {id for text in session.scalars(texts.execution_options(yield_per=2_000)) for id in find_registry_ids(text)}
    return sorted(id for id in (ids - _loaded(session, ids) if only_new else ids) if id.startswith("NCT"))


def fetch_trials(database: Transactions, client: Client, ids: Sequence[str], progress: Progress) -> Fetched:
    importer, absent, notes = Importer(database), set(ids), []
    try:
        for page in ClinicalTrialsGov(client).records(ids):
            importer.add(ClinicalTrialsGov.title, page.items)
            for trial in (item.columns for _, item in page.items if isinstance(item, Trial)):
                absent -= {trial["registry_id"], *trial["aliases"]}
            progress(len(ids) - len(absent), len(ids))
    except PipelineError as error:
        importer.result.problems.append(f"{error} Run the same command again.")
    else:
        notes.append(f"ClinicalTrials.gov has {len(ids) - len(absent):,} of the {len(ids):,} trials asked for.")
        notes += [f"It does not know {', '.join(sorted(absent))}."] if absent else []
    return Fetched(importer.finish(), len(ids), len(ids) - len(absent), notes)


def _loaded(session: Session, ids: Iterable[str]) -> set[str]:
    current = session.scalars(select(ClinicalTrial.registry_id).where(among_texts(ClinicalTrial.registry_id, ids)))
    return {*current, *session.scalars(select(func.unnest(ClinicalTrial.aliases)))}


def _in_scope(session: Session, collection: str | None) -> list[ColumnElement[bool]]:
    """What a confidential report says is not sent anywhere."""
    within = [among(Publication.id, collection_ids(session, collection))] if collection else []
    return [~Publication.hidden, ~Publication.confidential, *within]
