"""Step 5: the trial's arms, and what each received."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy.orm import Session

from models.publication import Publication
from models.study import ArmKind, PublicationIntervention
from services.publications.documents import document_of
from services.publications.fields import Count, Name, Words
from services.publications.group_checks import check_groups
from services.publications.names import repeated
from services.publications.rows import delete_rows, replace_rows
from services.publications.therapeutic_area_filter import outside_the_chosen_areas
from services.question import Check, Question, Result, Schema
from services.step import Condition, ModelStep


class Intervention(Schema):
    name: Name
    dose: float | None
    dose_unit: Words | None
    schedule: Words | None


class Arm(Schema):
    name: Name
    kind: ArmKind
    n: Count | None
    interventions: list[Intervention]


class Arms(Schema):
    arms: list[Arm]


class ExtractInterventions(ModelStep[Publication, Arms]):
    name = "extract_interventions"
    after = ("therapeutic_area_filter",)
    can_skip = True
    answer = Arms
    keys = ("intervention_arms",)
    rejection = "gave two arms one name"

    def conditions(self) -> Sequence[Condition]:
        return [outside_the_chosen_areas()]

    def document(self, subject: Publication) -> str:
        return document_of(subject)

    def check(self, question: Question[Publication], answer: Arms) -> Check:
        arms = answer.model_dump(mode="json")["arms"]
        fatal = [f'Two arms are named "{name}". Tell them apart.' for name in repeated(arm.name for arm in answer.arms)]
        return Check(check_groups(question.subject, arms), fatal, findings=arms)

    def llm_data(self, result: Result[Publication, Arms]) -> Mapping[str, Any]:
        return {"intervention_arms": result.reply.check.findings}

    def write(self, session: Session, results: Sequence[Result[Publication, Arms]]) -> None:
        rows: dict[tuple[int, str, str], dict[str, Any]] = {}
        for result in results:
            for arm in result.reply.check.findings:
                for intervention in arm["interventions"]:
                    # A drug that an arm gets in two periods is one intervention, at the first period's dose.
                    row = {"publication_id": result.subject.id, "arm": arm["name"], **intervention}
                    rows.setdefault((result.subject.id, arm["name"], intervention["name"]), row)
        replace_rows(session, PublicationIntervention, [result.subject.id for result in results], [*rows.values()])

    def retract(self, session: Session, ids: Sequence[int]) -> None:
        delete_rows(session, PublicationIntervention, ids)


def arm_names(publication: Publication) -> list[str]:
    """Empty where this step was skipped."""
    return [arm["name"] for arm in publication.llm_data.get("intervention_arms", ())]
