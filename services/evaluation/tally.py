"""Counts of agreement, and the disagreements behind them."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


@dataclass(slots=True)
class Score:
    right: int = 0
    extracted: int = 0
    labelled: int = 0

    def add(self, right: int, extracted: int, labelled: int) -> None:
        self.right += right
        self.extracted += extracted
        self.labelled += labelled

    @property
    def precision(self) -> float | None:
        return self.right / self.extracted if self.extracted else None

    @property
    def recall(self) -> float | None:
        return self.right / self.labelled if self.labelled else None

    @property
    def f1(self) -> float | None:
        """None also where only recall is counted."""
        both = self.extracted + self.labelled
        return 2 * self.right / both if both and self.right <= self.extracted else None


class Disagreement(NamedTuple):
    id: str
    kind: str
    type: Literal["missed", "extra", "differs"]
    label: str | None
    evidence: str | None
    keys: tuple[str, ...] = ()  # those that differ
    verdict: str | None = None


@dataclass(slots=True)
class Tally:
    scores: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    disagreements: list[Disagreement] = field(default_factory=list)

    def compare_sets(self, id: str, kind: str, labelled: Set[str], extracted: Set[str]) -> None:
        self.scores[kind].add(len(labelled & extracted), len(extracted), len(labelled))
        self.disagreements += (Disagreement(id, kind, "missed", item, None) for item in sorted(labelled - extracted))
        self.disagreements += (Disagreement(id, kind, "extra", None, item) for item in sorted(extracted - labelled))
