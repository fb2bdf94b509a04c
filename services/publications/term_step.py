"""What steps 6, 16 and 18 share: a question for each term that code cannot link, with its candidates."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import ClassVar, NamedTuple

from sqlalchemy.orm import Session

from models.publication import Publication
from services.publications.documents import lines_of_json
from services.publications.fields import Confidence
from services.question import Check, Question, Result, Schema
from services.step import ModelStep
from services.vocabularies.candidates import candidates_for
from services.vocabularies.links import TermTable
from services.vocabularies.lookalikes import is_abbreviation, names_one_thing
from services.vocabularies.matching import Link, Use
from services.vocabularies.qualifiers import unqualified
from services.vocabularies.spelling import Kind

SURE = 0.7


class Term(NamedTuple):
    """All that a question says about a term. It holds nothing else of the paper, so that papers share the answer."""

    name: str
    context: str = ""

    def question(self, **more: object) -> str:
        return lines_of_json(term=self.name, **({"context": self.context} if self.context else {}), **more)


def term_in(publication: Publication, kind: Kind, written: str) -> Term:
    """An abbreviation means what the paper says it does, so it comes with the sentence that first prints it."""
    bare = unqualified(kind, written)
    as_written = re.search(re.escape(bare), written, re.IGNORECASE)
    if not as_written or not is_abbreviation(as_written[0]):
        return Term(bare)
    printed = re.compile(rf"(?<!\w){re.escape(as_written[0])}(?!\w)")
    sentences = re.split(r"(?<=[.?!])\s+(?=[A-Z])|\n", publication.abstract or "")
    return Term(as_written[0], next(filter(printed.search, sentences), publication.title))


class Choice(Schema):
    candidate: int | None
    confidence: Confidence


class Offer(NamedTuple):
    written: str
    candidates: Sequence[Link]


class TermStep(ModelStep[Publication, Choice]):
    table: ClassVar[TermTable]
    answer = Choice
    max_output_tokens = 2_000
    rejection = "chose a candidate that was not offered"

    def questions(self, session: Session, page: Sequence[Publication]) -> Sequence[Question[Publication]]:
        questions = []
        for publication, written, term, candidates in self.offers(session, page):
            if candidates:
                numbered = {str(number): link.name for number, link in enumerate(candidates, 1)}
                questions.append(Question(publication, term.question(candidates=numbered), Offer(written, candidates)))
        return questions

    def offers(
        self, session: Session, page: Sequence[Publication]
    ) -> Iterator[tuple[Publication, str, Term, Sequence[Link]]]:
        nearest = cache(partial(candidates_for, session, self.table.kind))
        for publication, written, term in open_terms(session, self.table, page):
            if names_one_thing(self.table.kind, term.name):
                yield publication, written, term, nearest(*term)

    def check(self, question: Question[Publication], answer: Choice) -> Check:
        offered = len(question.about.candidates)
        if answer.candidate is None or 1 <= answer.candidate <= offered:
            return Check()
        return Check(fatal=[f"There is no candidate {answer.candidate}. Give a number from 1 to {offered}, or null."])

    def write(self, session: Session, results: Sequence[Result[Publication, Choice]]) -> None:
        chosen: dict[Use, Link] = {}
        for result in results:
            for reply in result.replies:
                written, candidates = reply.question.about
                if reply.answer.candidate and reply.answer.confidence >= SURE:
                    chosen[result.subject.id, written] = candidates[reply.answer.candidate - 1]
        self.table.link(session, [result.subject.id for result in results], chosen)

    def retract(self, session: Session, ids: Sequence[int]) -> None:
        self.table.link(session, ids, chosen={})


def open_terms(
    session: Session, table: TermTable, page: Sequence[Publication]
) -> Iterator[tuple[Publication, str, Term]]:
    """The page's terms that neither a person nor code can link, each as written and as asked."""
    by_id = {publication.id: publication for publication in page}
    for id, written in table.open_uses(session, by_id):
        yield by_id[id], written, term_in(by_id[id], table.kind, written)
