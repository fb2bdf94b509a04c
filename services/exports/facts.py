"""Reads the evidence tables back as publications in the facts format."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from models.bulk import among
from models.evidence import Evidence
from models.fact import AdverseEvent, TrialComparison, TrialOutcomeMeasure
from models.publication import Publication
from models.study import OVERALL, PublicationIntervention, TrialArm, TrialDisease
from models.trial_report import TrialLink, TrialReport

Json = dict[str, Any]

FACT_TABLES: dict[str, type[Evidence]] = {
    "measurements": TrialOutcomeMeasure,
    "comparisons": TrialComparison,
    "adverse_events": AdverseEvent,
}
_STUDY_TABLES: tuple[type[Evidence], ...] = (TrialLink, TrialReport, TrialArm, PublicationIntervention, TrialDisease)
_PAGE = 500
_ROW_IDS = {"id", "publication_id", "clinical_trial_id", "drug_id", "disease_id", "endpoint_id"}
# Keys of `dose_evidence`, and the format's words for them.
_DOSE_KEYS = {
    "single_dose": "dose",
    "dose_min": "dose_min",
    "dose_max": "dose_max",
    "rp2d": "rp2d",
    "units": "dose_unit",
}


def publications_as_facts(session: Session, *which: ColumnElement[bool]) -> Iterator[Json]:
    """Each publication that has evidence, in the order of import. `which` narrows them, in SQL on `Publication`.

    The facts are the model's, without people's decisions.
    Nothing is left out: a flagged part says so in its `verdict`, and a retracted publication in `retracted`.
    """
    listed = select(Publication.id).where(Publication.llm_data_processed, ~Publication.hidden, *which)
    ids = session.scalars(listed.order_by(Publication.id)).all()
    for start in range(0, len(ids), _PAGE):
        page = ids[start : start + _PAGE]
        facts = {kind: rows_by_publication(session, model, page) for kind, model in FACT_TABLES.items()}
        yield from with_facts(session, page, facts)


def with_facts(session: Session, ids: Sequence[int], facts: Mapping[str, Mapping[int, list[Json]]]) -> Iterator[Json]:
    """These publications around the given facts, which are by kind and then by publication."""
    rows = {model: rows_by_publication(session, model, ids) for model in _STUDY_TABLES}
    for publication in session.scalars(select(Publication).where(among(Publication.id, ids)).order_by(Publication.id)):
        own = {model: found[publication.id] for model, found in rows.items()}
        # A worker may have taken the evidence back since the ids were listed.
        for report in own[TrialReport]:
            yield {
                "id": publication.label,
                "title": publication.title,
                "abstract": publication.abstract,
                "year": publication.year,
                "retracted": publication.retracted,
                "registry_ids": [link["registry_id"] for link in own[TrialLink]],
                "omissions": report.pop("omissions"),
                "design": {"disease": report.pop("population", None), **report},
                "diseases": own[TrialDisease],
                "arms": [_arm(arm, own[PublicationIntervention]) for arm in own[TrialArm]],
                **{kind: _facts(facts[kind].get(publication.id, [])) for kind in FACT_TABLES},
            }


def rows_by_publication(session: Session, model: type[Evidence], ids: Sequence[int]) -> dict[int, list[Json]]:
    """Each row without its nulls, and without the ids that mean nothing outside this database."""
    columns = [column for column in model.__table__.columns if column.name not in _ROW_IDS]
    names, found = [str(column.name) for column in columns], defaultdict(list)
    statement = select(model.publication_id, *columns).where(among(model.publication_id, ids)).order_by(model.id)
    for publication_id, *values in session.execute(statement):
        found[publication_id].append({k: v for k, v in zip(names, values, strict=True) if v is not None})
    return found


def _arm(arm: Json, interventions: list[Json]) -> Json:
    return arm | {"interventions": [_intervention(row) for row in interventions if row["arm"] == arm["name"]]}


def _intervention(row: Json) -> Json:
    intervention = {key: value for key, value in row.items() if key not in ("arm", "intervention_role")}
    if role := row.get("intervention_role"):
        intervention["role"] = role
    evidence = row.get("dose_evidence") or {}
    if evidence.get("verdict") != "flagged":
        intervention |= {word: evidence[key] for key, word in _DOSE_KEYS.items() if evidence.get(key) is not None}
    return intervention


def as_fact(row: Mapping[str, Any]) -> Json:
    """A row of a fact table in the facts format."""
    fact = {key: value for key, value in row.items() if value is not None}
    if fact.get("subgroup") == OVERALL:
        del fact["subgroup"]
    for key in ("value", "low", "high"):
        if status := fact.pop(f"{key}_status", None):
            fact[key] = status
    return fact


def _facts(rows: list[Json]) -> list[Json]:
    return sorted(map(as_fact, rows), key=lambda fact: fact.get("quote_start", float("inf")))
