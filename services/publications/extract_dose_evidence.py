"""Step 9: each intervention's dose, dose range, MTD and RP2D, checked against the text."""

from collections.abc import Sequence

from sqlalchemy import exists
from sqlalchemy.orm import Session

from models.publication import Publication
from models.study import PublicationIntervention
from services.publications.doses import Dose, checked_doses
from services.publications.interventions import about_interventions, clear_column, set_column, without_interventions
from services.publications.numbering import misnumbered
from services.question import Check, Question, Result, Schema
from services.step import Condition, ModelStep, Skip

# Step 5 finds single doses. Ranges and levels come with a unit or one of these words.
_SIGN_OF_DOSE = r"\d\W*([mμµunk]?g|mcg|c?gy|[mk]?i?u|units?|ml|[kmg]bq|mci)\M|\m(dos(e|ing|age)|auc|mtd|rp2d)|gram|10\^"


class Doses(Schema):
    doses: list[Dose]


class ExtractDoseEvidence(ModelStep[Publication, Doses]):
    name = "extract_dose_evidence"
    after = ("extract_interventions",)
    can_skip = True
    answer = Doses
    rejection = "left out or repeated an intervention"

    def conditions(self) -> Sequence[Condition]:
        given = PublicationIntervention
        has_dose = exists().where(given.publication_id == Publication.id, given.dose.is_not(None))
        may_have_range = Publication.abstract.regexp_match(_SIGN_OF_DOSE, flags="i")
        return [without_interventions(), Skip(when=~has_dose & ~may_have_range, because="the abstract gives no dose")]

    def questions(self, session: Session, page: Sequence[Publication]) -> Sequence[Question[Publication]]:
        return [about_interventions(publication) for publication in page]

    def check(self, question: Question[Publication], answer: Doses) -> Check:
        if fatal := misnumbered("intervention", (dose.intervention for dose in answer.doses), len(question.about)):
            return Check(fatal=fatal)
        evidence = checked_doses(question.subject, question.about, answer.doses)
        problems = [f"Intervention {n}: {problem}" for n, found in evidence.items() for problem in found["problems"]]
        return Check(problems, findings=evidence)

    def write(self, session: Session, results: Sequence[Result[Publication, Doses]]) -> None:
        self.retract(session, [result.subject.id for result in results])
        evidence = (
            (reply.question, number, found | {"call_id": reply.call_id})
            for reply in (result.reply for result in results)
            for number, found in reply.check.findings.items()
        )
        set_column(session, PublicationIntervention.dose_evidence, evidence)

    def retract(self, session: Session, ids: Sequence[int]) -> None:
        clear_column(session, PublicationIntervention.dose_evidence, ids)
