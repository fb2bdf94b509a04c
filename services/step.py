"""The classes that steps are made from.

A step says which subjects it applies to, what it shows the model, how it checks the answer and what it writes.
The runner does the rest: claims, calls, retries, budgets and commits.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any, ClassVar, Generic, Literal, TypeVar

from sqlalchemy import ColumnElement, exists, func, select
from sqlalchemy.orm import Session

from models.base import Subject
from models.publication import Publication
from models.step_result import StepResult
from models.workflow_step import WorkflowStep
from services.question import Check, Question, Result, Schema

S = TypeVar("S", bound=Subject)
A = TypeVar("A", bound=Schema)

Tier = Literal["small", "standard", "reasoning"]


class Condition:
    """A reason not to run a step. `when` is SQL on the subject's table; null counts as false."""

    def __init__(self, *, when: ColumnElement[bool], because: str) -> None:
        self.when = when
        self.because = because


class Skip(Condition):
    """The step does not apply, and later steps go on."""


class Exclude(Condition):
    """A gate: neither this step nor any later one applies, and what they wrote is retracted."""


class Step(ABC, Generic[S]):
    name: ClassVar[str]
    workflow: ClassVar[str] = "publications"
    # The steps that must settle first. A change in their output, or in that of theirs, runs this step again.
    after: ClassVar[tuple[str, ...]] = ()
    # Whether later steps may go on when this one is disabled or has failed.
    can_skip: ClassVar[bool] = False
    enabled_by_default: ClassVar[bool] = True
    subject: ClassVar[type[Subject]] = Publication
    # The subject's column that hashes the text which this step reads.
    source: ClassVar[str] = "source_hash"
    # The `llm_data` keys that this step owns.
    keys: ClassVar[tuple[str, ...]] = ()
    # What `pipeline steps set NAME option=value` may change.
    default_options: ClassVar[Mapping[str, str]] = {}
    page_size: ClassVar[int] = 100

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        self.options = {**self.default_options, **(options or {})}

    def conditions(self) -> Sequence[Condition]:
        """When not to run; the first that holds wins. Asked whenever the subject's input has changed."""
        return ()

    def retract(self, session: Session, ids: Sequence[int]) -> None:
        """Removes what the step wrote to tables for these subjects. Its `keys` are removed for it."""

    @classmethod
    def clean_option(cls, name: str, value: str) -> str:
        """The value to store for an option. Raises PipelineError for one that makes no sense."""
        return value

    @classmethod
    def option(cls, name: str) -> ColumnElement[str]:
        """An option's value as SQL, so that the conditions of other steps can read it."""
        stored = select(WorkflowStep.options[name].astext).where(WorkflowStep.name == cls.name).scalar_subquery()
        return func.coalesce(stored, cls.default_options[name])

    def has_output_of(self, step: str) -> ColumnElement[bool]:
        """For conditions: whether the output of that step stands for the subject."""
        return exists().where(
            StepResult.subject_id == self.subject.id,
            StepResult.step == step,
            StepResult.output_hash.is_not(None),
            # A later step's output for a text that has just been revised is about to be retracted.
            StepResult.source_hash == getattr(self.subject, self.source),
        )


class CodeStep(Step[S]):
    """A step that asks no model."""

    page_size = 200
    # The most seconds that `run` may compute between two statements. After that its locks are taken away.
    longest_pause: ClassVar[float] = 30

    @abstractmethod
    def run(self, session: Session, page: Sequence[S]) -> Mapping[int, object] | None:
        """Does a page of locked subjects. Running it again must give the same rows.

        Where the result depends on more than the earlier steps (a registry record, say), return it as JSON by
        subject id: later steps run again when it changes. On an exception each subject is tried alone, and
        the one that raises fails.
        """


class ModelStep(Step[S], Generic[S, A]):
    """A step that asks a model. Its prompt is `<name>.md` in the package `prompt_package`."""

    answer: type[A]
    tier: ClassVar[Tier] = "standard"
    # Reasoning counts against this, and budgets must hold this much back for each call in flight.
    max_output_tokens: ClassVar[int] = 8_000
    # The domains that the model may search. With none it has no web search.
    search_domains: ClassVar[tuple[str, ...]] = ()
    # How `status` describes an answer with a fatal problem.
    rejection: ClassVar[str] = "failed its checks"
    # Whether `status` gives that rate even when it is zero.
    rejections_are_watched: ClassVar[bool] = False
    # What a dry run assumes for a subject until the step has run.
    usual_questions: ClassVar[int] = 1
    # And the tokens of each, by default those of an abstract.
    usual_tokens: ClassVar[int] = 700
    # Whether `questions` can take long. A process then prepares one page at a time, and keeps its other connections.
    slow_questions: ClassVar[bool] = False
    prompt_package: ClassVar[str] = "prompts"

    @cached_property
    def prompt(self) -> str:
        return files(self.prompt_package).joinpath(f"{self.name}.md").read_text(encoding="utf-8")

    def document(self, subject: S) -> str:
        """What the model is shown. The same input must give the same text, or it is bought again."""
        raise NotImplementedError

    def questions(self, session: Session, page: Sequence[S]) -> Sequence[Question[S]]:
        """One question for each subject. Override it to read tables, or to ask several questions or none."""
        return [Question(subject, self.document(subject)) for subject in page]

    def check(self, question: Question[S], answer: A) -> Check:
        """What is wrong with a valid answer. Problems go back to the model once."""
        return Check()

    def llm_data(self, result: Result[S, A]) -> Mapping[str, Any]:
        """The values of this step's `keys`; by default the answer's fields of those names."""
        return result.answer.model_dump(mode="json", include=set(self.keys)) if self.keys else {}

    def write(self, session: Session, results: Sequence[Result[S, A]]) -> None:
        """Writes to tables, with the subjects locked. Writing again must keep what later steps have added."""
