"""A small workflow that knows no medicine, for testing the machinery."""

from sqlalchemy import select

from models.bulk import update_rows
from models.llm_call import LlmCall
from models.publication import Publication
from models.step_result import StepResult
from services.question import Check, Question, Schema
from services.step import CodeStep, Exclude, ModelStep, Skip


class Toy(ModelStep):
    workflow = "publications"
    prompt = "Answer about the document."
    max_output_tokens = 1_000

    def document(self, publication):
        return publication.abstract


class Colour(Schema):
    colour: str


class NameColour(Toy):
    name = "name_colour"
    answer = Colour
    keys = ("colour",)

    def conditions(self):
        return [Exclude(when=Publication.abstract.is_(None), because="it has no abstract")]

    def check(self, question, answer):
        if answer.colour == "forbidden":
            return Check(fatal=["That colour is forbidden."])
        return Check(problems=["That is not in the text."] if answer.colour not in question.text else [])


class Meaning(Schema):
    meaning: str


class DefineWords(Toy):
    """Several questions a row, shared between rows."""

    name = "define_words"
    after = ("name_colour",)
    can_skip = True
    answer = Meaning
    keys = ("meanings",)

    def conditions(self):
        return [
            Exclude(when=Publication.llm_data["colour"].astext == "grey", because="it is grey"),
            Skip(when=Publication.llm_data["colour"].astext == "white", because="it is white"),
        ]

    def questions(self, session, page):
        return [Question(publication, word) for publication in page for word in publication.title.split()]

    def llm_data(self, result):
        return {"meanings": [reply.answer.meaning for reply in result.replies]}


class CopyColour(CodeStep):
    name = "copy_colour"
    after = ("define_words",)

    def run(self, session, page):
        if any(publication.llm_data["colour"] == "black" for publication in page):
            raise ValueError("black cannot be copied")
        update_rows(session, Publication, [{"id": p.id, "journal": p.llm_data["colour"]} for p in page])

    def retract(self, session, ids):
        update_rows(session, Publication, [{"id": id, "journal": None} for id in ids])


TOY_STEPS = (NameColour, DefineWords, CopyColour)


def states(database, id):
    with database() as session:
        rows = session.execute(select(StepResult.step, StepResult.state).where(StepResult.subject_id == id))
        return {step: str(state) for step, state in rows}


def answer_well(asked):
    return {"colour": asked.text.split()[0]} if asked.step == "name_colour" else {"meaning": asked.text.upper()}


def publication(database, id):
    with database() as session:
        return session.get_one(Publication, id)


def reason(database, id, step="name_colour"):
    with database() as session:
        return session.get_one(StepResult, (id, step)).reason


def calls(database):
    with database() as session:
        return session.scalars(select(LlmCall).order_by(LlmCall.id)).all()
