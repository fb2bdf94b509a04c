"""What the appraisal steps share."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeVar

from sqlalchemy import delete, func
from sqlalchemy.orm import Session

from models.appraisal import Appraisal
from models.bulk import among, upsert_rows
from models.publication import Publication
from services.appraisal.reading import MOST_CHARACTERS, Reading
from services.appraisal.shapes import Shape
from services.errors import WrongCall
from services.question import Question, Result, Schema
from services.step import Condition, ModelStep, Skip

A = TypeVar("A", bound=Schema)

WORKFLOW = "appraisal"


class AppraisalStep(ModelStep[Publication, A]):
    workflow = WORKFLOW
    source = "full_source_hash"
    table: ClassVar[type[Appraisal]]

    @abstractmethod
    def result_of(self, session: Session, result: Result[Publication, A]) -> Shape:
        """What to store for one publication."""

    def write(self, session: Session, results: Sequence[Result[Publication, A]]) -> None:
        rows = [
            {"publication_id": result.subject.id, "result": self.result_of(session, result).model_dump(mode="json")}
            for result in results
        ]
        upsert_rows(session, self.table, rows, ["publication_id"])

    def retract(self, session: Session, ids: Sequence[int]) -> None:
        session.execute(delete(self.table).where(among(self.table.publication_id, ids)))


class ReadingStep(AppraisalStep[A]):
    """Asks one question about a document's text. Its check's findings are the result, so it needs no database."""

    # About 30,000 tokens, which few articles reach.
    default_options: ClassVar[Mapping[str, str]] = {"max_characters": "120000"}
    page_size = 50

    @classmethod
    def clean_option(cls, name: str, value: str) -> str:
        return whole_number(name, value, 2_000, MOST_CHARACTERS)

    def conditions(self) -> Sequence[Condition]:
        no_abstract = func.coalesce(Publication.abstract, "").regexp_match(r"^\s*$")
        return [Skip(when=no_abstract & Publication.full_text.is_(None), because="it has no abstract or full text")]

    def question(self, subject: Publication) -> Question[Publication]:
        reading = Reading(subject, int(self.options["max_characters"]))
        return Question(subject, f"<document>\n{reading.text}</document>", reading)

    def questions(self, session: Session, page: Sequence[Publication]) -> Sequence[Question[Publication]]:
        return [self.question(subject) for subject in page]

    def result_of(self, session: Session, result: Result[Publication, A]) -> Shape:
        found: Shape = result.reply.check.findings
        return found


def whole_number(name: str, value: str, least: int, most: int) -> str:
    digits = value.replace(",", "")
    if not (digits.isdecimal() and least <= int(digits) <= most):
        raise WrongCall(f"{name} must be a whole number from {least:,} to {most:,}, not {value}.")
    return digits
