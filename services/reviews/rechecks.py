"""Code's checks, run on facts as reviewers have left them."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.publication import Publication
from models.study import TrialArm
from services.checks.facts import KINDS, PublicationFacts
from services.checks.publication import check_publication
from services.checks.report import Report
from services.exports.facts import Json, as_fact


def recheck(session: Session, publication: Publication, facts: Sequence[Json]) -> Report:
    listed = select(TrialArm.name, TrialArm.kind).where(TrialArm.publication_id == publication.id)
    arms: Json = {fact[side]: None for fact in facts for side in ("arm", "versus") if fact.get(side)}
    arms |= {row.name: row.kind for row in session.execute(listed)}
    claims: Json = {
        "title": publication.title,
        "abstract": publication.abstract or "",
        "arms": [{"name": name, "kind": kind} for name, kind in arms.items()],
        **{plural: [as_fact(fact) for fact in facts if f"{fact['kind']}s" == plural] for plural in map(str, KINDS)},
    }
    return check_publication(PublicationFacts.model_validate(claims))


def still_uncovered(
    session: Session, publication: Publication, omissions: list[Json], facts: Sequence[Json]
) -> list[Json]:
    """Of the results that the model left out, those that no reviewer has given a fact either."""
    if omissions and any(fact["verdict"] in ("added", "corrected") for fact in facts):
        starts = {omission.start for omission in recheck(session, publication, facts).omissions}
        return [omission for omission in omissions if omission["start"] in starts]
    return omissions
