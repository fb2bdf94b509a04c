"""Step 14: the line of treatment and the prior therapy of each subgroup."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from models.bulk import among, update_rows
from models.publication import Publication
from models.study import OVERALL, TrialSubgroup
from services.checks.quotes import Source
from services.publications.documents import document_of
from services.publications.interventions import without_interventions
from services.publications.numbering import misnumbered
from services.publications.treatment_context import TreatmentContext
from services.question import Check, Question, Result, Schema
from services.step import Condition, ModelStep

_EMPTY = dict.fromkeys(("treatment_lines", "min_prior_lines", "max_prior_lines", "median_prior_lines"))


class Contexts(Schema):
    contexts: list[TreatmentContext]


class ExtractTreatmentLines(ModelStep[Publication, Contexts]):
    name = "extract_treatment_lines"
    after = ("post_process_publications",)
    answer = Contexts
    keys = ("treatment_context",)
    rejection = "left out or repeated a subgroup"

    def conditions(self) -> Sequence[Condition]:
        return [without_interventions()]

    def questions(self, session: Session, page: Sequence[Publication]) -> Sequence[Question[Publication]]:
        in_page = among(TrialSubgroup.publication_id, [publication.id for publication in page])
        groups = defaultdict(list)
        for id, name in session.execute(select(TrialSubgroup.publication_id, TrialSubgroup.name).where(in_page)):
            groups[id].append(name)
        questions = []
        for publication in page:
            names = sorted(groups[publication.id], key=lambda name: (name != OVERALL, name))
            numbered = {str(number): name for number, name in enumerate(names, 1)}
            questions.append(Question(publication, document_of(publication, subgroups=numbered), names))
        return questions

    def check(self, question: Question[Publication], answer: Contexts) -> Check:
        numbers = (number for context in answer.contexts for number in context.subgroups)
        if fatal := misnumbered("subgroup", numbers, len(question.about)):
            return Check(fatal=fatal)
        source = Source(question.subject.abstract or "")
        found: list[dict[str, Any]] = []
        problems: list[str] = []
        for context in answer.contexts:
            checked = context.checked(source)
            found += [{"subgroup": question.about[number - 1], **checked} for number in context.subgroups]
            problems += [f"Subgroups {context.subgroups}: {problem}" for problem in checked["problems"]]
        return Check(problems, findings=found)

    def llm_data(self, result: Result[Publication, Contexts]) -> Mapping[str, Any]:
        return {"treatment_context": result.reply.check.findings}

    def write(self, session: Session, results: Sequence[Result[Publication, Contexts]]) -> None:
        # What is flagged stays in `llm_data`, and out of the table.
        rows = [
            {"publication_id": result.subject.id, "name": found["subgroup"]}
            | (_EMPTY if found["problems"] else {column: found[column] for column in _EMPTY})
            for result in results
            for found in result.reply.check.findings
        ]
        update_rows(session, TrialSubgroup, rows, TrialSubgroup.natural_key)

    def retract(self, session: Session, ids: Sequence[int]) -> None:
        cleared = update(TrialSubgroup).where(among(TrialSubgroup.publication_id, ids)).values(_EMPTY)
        session.execute(cleared, execution_options={"synchronize_session": False})
