"""Keeps `supersessions` true, so that no trial's result counts twice."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import delete, select, text
from sqlalchemy.orm import Session

from models.bulk import among, among_texts, insert_rows
from models.study import PublicationIntervention, TrialDisease, TrialEndpoint
from models.supersession import Supersession
from models.trial_report import TrialLink, TrialReport
from models.views import reviewed_facts
from services.evidence.reports import Report, pairs_to_compare, replaced
from services.hashing import fingerprint
from services.publications.names import plain
from services.vocabularies.matching import match_terms

_COMPARED = (
    *("publication_id", "key", "kind", "verdict", "endpoint", "term", "timepoint", "arm", "versus", "subgroup"),
    *("versus_subgroup", "data_cutoff", "assessor", "statistic", "measure", "grade_min", "grade_max", "serious"),
    *("related", "counts"),
)
_LOCK = text("SELECT pg_advisory_xact_lock(lock) FROM unnest(CAST(:locks AS bigint[])) AS lock")


def mark_superseded(session: Session, ids: Collection[int]) -> None:
    """Call it when the facts of these locked publications have changed.

    Whether the later report is retracted or hidden is left to the views, which ask when they are read.
    """
    session.flush()
    trials = set(session.scalars(select(TrialLink.registry_id).where(among(TrialLink.publication_id, ids))))
    # Otherwise two reports of one trial that are written at once would each miss the other.
    session.execute(_LOCK, {"locks": sorted(fingerprint("trial", trial) for trial in trials)})
    siblings = session.scalars(select(TrialLink.publication_id).where(among_texts(TrialLink.registry_id, trials)))
    reports = _load(session, {*ids, *siblings})

    touching = among(Supersession.publication_id, ids) | among(Supersession.by_publication_id, ids)
    session.execute(delete(Supersession).where(touching), execution_options={"synchronize_session": False})
    rows = [
        {"publication_id": report.id, "key": key, "by_publication_id": by.id, "doubt": doubt}
        for report, by in pairs_to_compare(reports.values(), set(ids))
        for key, doubt in replaced(report, by)
    ]
    insert_rows(session, Supersession, rows)


def _load(session: Session, ids: Collection[int]) -> dict[int, Report]:
    run = session.connection().execute
    designs = select(TrialReport.publication_id, TrialReport.participants).where(among(TrialReport.publication_id, ids))
    reports = {id: Report(id, participants=participants) for id, participants in run(designs)}

    def rows(model: type[TrialLink | TrialDisease | TrialEndpoint | PublicationIntervention], *names: str) -> list[Any]:
        columns = (getattr(model, name) for name in names)
        return list(run(select(model.publication_id, *columns).where(among(model.publication_id, reports))))

    for id, trial in rows(TrialLink, "registry_id"):
        reports[id].trials.add(trial)
    for id, name, concept in rows(TrialDisease, "name", "disease_id"):
        reports[id].diseases.add(concept or plain(name))
    for id, arm, name, concept in rows(PublicationIntervention, "arm", "name", "drug_id"):
        reports[id].regimens.setdefault(arm, set()).add(concept or plain(name))
    # The steps that link endpoints come later, so only code's links are used.
    endpoints = rows(TrialEndpoint, "name")
    links = match_terms(session, "endpoint", {name for _, name in endpoints})
    for id, name in endpoints:
        reports[id].endpoints[name] = links[name].concept_id if name in links else None
    facts = select(*(reviewed_facts.c[name] for name in _COMPARED)).where(
        among(reviewed_facts.c.publication_id, reports)
    )
    for row in run(facts):
        reports[row[0]].facts.append(dict(zip(_COMPARED, row, strict=True)))
    return reports
