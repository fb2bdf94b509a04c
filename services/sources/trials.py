"""Store registry records, and have the papers that they concern linked again."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select, text
from sqlalchemy.orm import Session

from models.bulk import among_texts, upsert_rows
from models.clinical_trial import ClinicalTrial
from services.sources.records import Trial
from services.sources.store import take_turn
from services.workflow.reopen import redo


def store_trials(session: Session, trials: Sequence[Trial]) -> tuple[int, int]:
    """Returns how many were added and how many updated. A reply with fewer fields erases nothing."""
    take_turn(session)
    names = [getattr(ClinicalTrial, name) for name in trials[0].columns]
    wanted = among_texts(ClinicalTrial.registry_id, [trial.columns["registry_id"] for trial in trials])
    stored = {row.registry_id: row._asdict() for row in session.execute(select(*names).where(wanted))}
    latest = dict(stored)
    for trial in trials:
        before = latest.get(trial.columns["registry_id"], trial.columns)
        latest[before["registry_id"]] = {name: value or before[name] for name, value in trial.columns.items()}
    changed = [row for registry_id, row in latest.items() if row != stored.get(registry_id)]
    upsert_rows(session, ClinicalTrial, changed, ["registry_id"])
    added = len(latest) - len(stored)
    if changed:
        former = [stored[row["registry_id"]] for row in changed if row["registry_id"] in stored]
        redo(session, "relink_to_clinical_trials", _papers_naming(session, changed + former))
    return added, len(changed) - added


def _papers_naming(session: Session, trials: list[dict[str, Any]]) -> list[int]:
    ids = [id for trial in trials for id in (trial["registry_id"], *trial["aliases"])]
    pmids = [reference["pmid"] for trial in trials for reference in trial["references"]]
    named = ", ".join(f"llm_data -> '{key}'" for key in ("registry_records", "web_search_registry_records"))
    statement = f"""
        SELECT id FROM publications WHERE pmid = ANY(:pmids)
        UNION
        SELECT id FROM publications,
            jsonb_path_query(jsonb_build_array(api_registry_records, {named}),
                'strict $.** ? (@.type() == "string")') AS word
        WHERE word #>> '{{}}' = ANY(:ids)
    """
    return list(session.scalars(text(statement), {"pmids": pmids, "ids": ids}))
