"""Matches each golden rule with ours, category by category, and judges the match."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from sqlalchemy.orm import Session

from models.protocol import Protocol
from services.protocols.golden.comparison import Match, Verdict, match_faults
from services.protocols.golden.matching import Index
from services.protocols.rules.rule import CATEGORIES, Rule
from services.protocols.steps.base import GoldenStep, each_once, in_groups
from services.question import Check, Question, Result, Schema

if TYPE_CHECKING:
    from services.protocols.dossier import Dossier

_AT_ONCE = 25
# A category with more rules than this shows only the nearest few to each golden rule.
_ALL_UP_TO, _NEAREST = 120, 6


class Matched(Schema):
    golden: int
    extracted: list[str]
    reason: str
    verdict: Verdict


class Matches(Schema):
    matches: list[Matched]


class CompareWithGoldenSet(GoldenStep[Matches]):
    name = "compare_with_golden_set"
    after = tuple(category.step for category in CATEGORIES.values())
    answer = Matches
    keys = ("golden_matches",)

    def ask(self, session: Session, dossier: "Dossier") -> Iterable[Question[Protocol]]:
        golden, same = dossier.golden_set, dossier.identical_rules
        for category in CATEGORIES:
            ours = dossier.assembly.of(category)
            left = [index for index, rule in enumerate(golden) if rule.category == category and index not in same]
            for indexes in in_groups(left, _AT_ONCE):
                texts = [golden[index].text for index in indexes]
                offered = _offered(texts, ours)
                yield Question(dossier.protocol, "\n".join(_lines(texts, offered)), (indexes, offered))

    def check(self, question: Question[Protocol], answer: Matches) -> Check:
        indexes, offered = question.about
        faults = each_once("golden rules", [each.golden for each in answer.matches], len(indexes))
        faults += [fault for each in answer.matches for fault in match_faults(each.verdict, each.extracted, offered)]
        return Check(fatal=faults)

    def llm_data(self, result: Result[Protocol, Matches]) -> dict[str, Any]:
        matches = (
            Match(**each.model_dump() | {"golden": reply.question.about[0][each.golden - 1]})
            for reply in result.replies
            for each in reply.answer.matches
        )
        return {"golden_matches": [match.model_dump() for match in matches]}


def _offered(texts: Sequence[str], ours: Sequence[Rule]) -> Sequence[Rule]:
    if len(ours) <= _ALL_UP_TO:
        return ours
    index = Index(ours)
    near = {rule for text in texts for rule in index.nearest(text, _NEAREST)}
    return [rule for rule in ours if rule in near]


def _lines(texts: Sequence[str], offered: Sequence[Rule]) -> Iterator[str]:
    yield "# Golden rules"
    yield from (f"{number}. {text}" for number, text in enumerate(texts, 1))
    yield "\n# Extracted rules"
    yield from (f"{rule.id}: {rule.text}" for rule in offered)
