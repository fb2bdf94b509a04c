"""A rule as a model drafts it, and what code makes of it."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, StringConstraints

from services.protocols.checks.wording import wording_problems
from services.protocols.citation import Citation
from services.question import Schema

if TYPE_CHECKING:
    from services.protocols.pieces import Piece

WASHOUT_SOURCE = "by checking medication logs and visit timestamps"

Said = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4_000)]


class Draft(Schema):
    name: Said
    rule: Said = Field(description='Starts with "Verify that".')
    why: Said
    washout: bool
    quote: Said
    page: int


class Criterion(Schema):
    kind: Literal["inclusion", "exclusion"]
    # As printed, or counted by code where the criteria have no numbers.
    number: str


class Checked(Schema):
    """A draft or a detail after code's checks. It has no citation when its quote is not in the text."""

    name: str
    text: str
    why: str = ""
    citation: Citation | None
    problems: list[str]
    criterion: Criterion | None = None
    # What a detail is about: the numbers of procedures and the codes of visits.
    procedures: list[int] = Field(default_factory=list)
    visits: list[str] = Field(default_factory=list)

    @property
    def is_detail(self) -> bool:
        return bool(self.procedures or self.visits)

    @property
    def title(self) -> str:
        return (
            f"{self.criterion.kind.capitalize()} {self.criterion.number}- {self.name}" if self.criterion else self.name
        )

    @property
    def complaints(self) -> list[str]:
        return [f'"{self.name}": {problem}' for problem in self.problems]


def check_text(name: str, text: str, quote: str, page: int, piece: "Piece") -> Checked:
    if not (found := piece.cite(quote, page)):
        problem = f'The quote "{quote[:200]}" is not in the text. Copy a run of words exactly, with nothing left out.'
        return Checked(name=name, text=text, citation=None, problems=[problem])
    citation, around = found
    return Checked(name=name, text=text, citation=citation, problems=wording_problems(text, around))


def check_draft(draft: Draft, piece: "Piece") -> Checked:
    checked = check_text(draft.name, draft.rule, draft.quote, draft.page, piece)
    if draft.washout and WASHOUT_SOURCE not in draft.rule:
        checked.text = f"{draft.rule.rstrip('.')}, {WASHOUT_SOURCE}."
    checked.why = draft.why
    return checked
