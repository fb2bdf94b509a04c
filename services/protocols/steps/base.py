"""What the model steps of the workflow share."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from sqlalchemy.orm import Session

from models.protocol import Protocol
from services.question import Check, Question, Result
from services.step import A, Condition, ModelStep, Skip

if TYPE_CHECKING:
    from services.protocols.dossier import Dossier

T = TypeVar("T")


class ProtocolStep(ModelStep[Protocol, A]):
    """One row a protocol, with a question for each piece or picture. What fails leaves the other steps to go on."""

    workflow = "protocols"
    subject = Protocol
    can_skip = True
    page_size = 1
    max_output_tokens = 25_000
    usual_tokens = 3_500
    # A prompt that several steps end with.
    shared_prompt: ClassVar[str | None] = None

    @cached_property
    def prompt(self) -> str:
        names = filter(None, [self.name, self.shared_prompt])
        return "\n".join(files("prompts").joinpath(f"{name}.md").read_text(encoding="utf-8") for name in names)

    def ask(self, session: Session, dossier: "Dossier") -> Iterable[Question[Protocol]]:
        raise NotImplementedError

    def questions(self, session: Session, page: Sequence[Protocol]) -> Sequence[Question[Protocol]]:
        # Every command imports the steps, and this brings the PDF libraries.
        from services.protocols.dossier import Dossier

        return [question for protocol in page for question in self.ask(session, Dossier(session, protocol))]


class RuleStep(ProtocolStep[A]):
    """Drafts the rules of one category. `check` gives them, checked, as its findings."""

    category: ClassVar[str]
    after: ClassVar[tuple[str, ...]] = ("map_protocol_sections",)
    shared_prompt = "protocol_rules"
    usual_questions = 3

    def ask(self, session: Session, dossier: "Dossier") -> Iterable[Question[Protocol]]:
        return [Question(dossier.protocol, piece.shown, piece) for piece in dossier.pieces(self.category)]

    def llm_data(self, result: Result[Protocol, A]) -> dict[str, Any]:
        return {self.keys[0]: [each.model_dump() for reply in result.replies for each in reply.check.findings]}


class GoldenStep(ProtocolStep[A]):
    source = "golden_hash"
    shared_prompt = "golden_verdicts"
    tier = "reasoning"
    can_skip = False

    def conditions(self) -> Sequence[Condition]:
        return [Skip(when=Protocol.golden_set.is_(None), because="no golden set was given")]


def each_once(things: str, numbers: Sequence[int], count: int) -> list[str]:
    return [] if sorted(numbers) == list(range(1, count + 1)) else [f"Give each of the {things} 1 to {count} once."]


def in_groups(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def checked(findings: Sequence[Any], *more: str) -> Check:
    return Check(problems=[*more, *(text for each in findings for text in each.complaints)], findings=findings)
