"""What footnotes and sections add to the grid: details of its procedures and visits, and rules across visits."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from models.protocol import Protocol
from services.protocols.rules.drafts import Checked, Draft, Said, check_draft, check_text
from services.protocols.steps.base import RuleStep, checked
from services.question import Check, Question, Schema

if TYPE_CHECKING:
    from services.protocols.dossier import Dossier
    from services.protocols.ontology import Ontology
    from services.protocols.pieces import Piece


class Detail(Schema):
    procedures: list[int]
    visits: list[str]
    detail: Said
    quote: Said
    page: int


class Additions(Schema):
    details: list[Detail]
    cross_visit_rules: list[Draft]


class ExtractSoaRules(RuleStep[Additions]):
    name = "extract_soa_rules"
    category = "SOA"
    after = ("map_protocol_sections", "read_protocol_crops")
    answer = Additions
    keys = ("soa_rules",)

    def ask(self, session: Session, dossier: "Dossier") -> Iterable[Question[Protocol]]:
        from services.protocols.rules.schedule_texts import schedule_texts

        texts = schedule_texts(dossier)
        return [Question(dossier.protocol, shown, (piece, dossier.ontology)) for shown, piece in texts]

    def check(self, question: Question[Protocol], answer: Additions) -> Check:
        piece, ontology = question.about
        details = [_check_detail(detail, piece, ontology) for detail in answer.details]
        return checked([*details, *(check_draft(draft, piece) for draft in answer.cross_visit_rules)])


def _check_detail(detail: Detail, piece: "Piece", ontology: "Ontology") -> Checked:
    found = check_text(" ".join(detail.detail.split()[:8]), detail.detail, detail.quote, detail.page, piece)
    found.procedures, found.visits = detail.procedures, detail.visits
    known = {activity.number for activity in ontology.activities} | {each.code for each in ontology.occasions}
    if unknown := [str(each) for each in (*detail.procedures, *detail.visits) if each not in known]:
        found.problems.append(f"The schedule has no procedure or visit {', '.join(unknown)}.")
    if not (detail.procedures or detail.visits):
        found.problems.append("A detail needs procedures or visits.")
    return found
