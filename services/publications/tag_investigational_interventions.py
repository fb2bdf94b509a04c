"""Step 7: the role of each intervention in its trial."""

from collections.abc import Sequence
from enum import StrEnum, auto

from sqlalchemy.orm import Session

from models.publication import Publication
from models.study import PublicationIntervention
from services.publications.interventions import about_interventions, clear_column, set_column, without_interventions
from services.publications.numbering import misnumbered
from services.question import Check, Question, Result, Schema
from services.step import Condition, ModelStep


class Role(StrEnum):
    INVESTIGATIONAL = auto()
    COMPARATOR = auto()
    COMBINATION = auto()
    SUPPORTIVE = auto()


class Tag(Schema):
    intervention: int
    role: Role


class Tags(Schema):
    roles: list[Tag]


class TagInvestigationalInterventions(ModelStep[Publication, Tags]):
    name = "tag_investigational_interventions"
    after = ("extract_interventions",)
    can_skip = True
    answer = Tags
    max_output_tokens = 4_000
    rejection = "left out or repeated an intervention"

    def conditions(self) -> Sequence[Condition]:
        return [without_interventions()]

    def questions(self, session: Session, page: Sequence[Publication]) -> Sequence[Question[Publication]]:
        return [question for question in map(about_interventions, page) if not _is_lone(question)]

    def check(self, question: Question[Publication], answer: Tags) -> Check:
        return Check(fatal=misnumbered("intervention", (tag.intervention for tag in answer.roles), len(question.about)))

    def write(self, session: Session, results: Sequence[Result[Publication, Tags]]) -> None:
        roles = [(about_interventions(r.subject), 1, Role.INVESTIGATIONAL) for r in results if not r.replies]
        roles += [(r.reply.question, t.intervention, t.role) for r in results if r.replies for t in r.answer.roles]
        set_column(session, PublicationIntervention.intervention_role, roles)

    def retract(self, session: Session, ids: Sequence[int]) -> None:
        clear_column(session, PublicationIntervention.intervention_role, ids)


def _is_lone(question: Question[Publication]) -> bool:
    """A trial's only arm with only one treatment tests that treatment, so no model is asked."""
    return len(question.about) == len(question.subject.llm_data["intervention_arms"]) == 1
