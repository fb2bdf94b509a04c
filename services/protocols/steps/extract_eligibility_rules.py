"""A rule for each inclusion and exclusion criterion, or for each of its parts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pydantic import Field

from models.protocol import Protocol
from services.protocols.rules.drafts import Criterion, Draft, check_draft
from services.protocols.steps.base import RuleStep, checked
from services.question import Check, Question, Result, Schema

# Stands for a number until the criteria of all pieces can be counted.
_UNNUMBERED = "•"
_LAST_NUMBER = re.compile(r"(.*?)(\d+)(\D*)")


class DraftedCriterion(Schema):
    kind: Literal["inclusion", "exclusion"]
    label: str | None = Field(description='Its number exactly as printed, such as "7.", "[13]" or "E 04"; else null.')
    rules: list[Draft] = Field(min_length=1)


class Eligibility(Schema):
    criteria: list[DraftedCriterion]
    other_rules: list[Draft]


class ExtractEligibilityRules(RuleStep[Eligibility]):
    name = "extract_eligibility_rules"
    category = "ELIG"
    answer = Eligibility
    keys = ("elig_rules",)

    def check(self, question: Question[Protocol], answer: Eligibility) -> Check:
        findings = []
        for index, drafted in enumerate(answer.criteria):
            number = (drafted.label or "").strip(" .:[]()") or f"{_UNNUMBERED}{index}"
            for draft in drafted.rules:
                findings.append(check_draft(draft, question.about))
                findings[-1].criterion = Criterion(kind=drafted.kind, number=number)
        findings += [check_draft(draft, question.about) for draft in answer.other_rules]
        return checked(findings, *_left_out(answer.criteria, question.text))

    def llm_data(self, result: Result[Protocol, Eligibility]) -> dict[str, Any]:
        counts: Counter[str] = Counter()
        rules = []
        for reply in result.replies:
            numbers: dict[str, str] = {}
            for each in reply.check.findings:
                rules.append(each.model_dump())
                if each.criterion and each.criterion.number.startswith(_UNNUMBERED):
                    counts[each.criterion.kind] += each.criterion.number not in numbers
                    counted = numbers.setdefault(each.criterion.number, f"bullet {counts[each.criterion.kind]}")
                    rules[-1]["criterion"]["number"] = counted
        return {"elig_rules": rules}


def _left_out(criteria: Sequence[DraftedCriterion], text: str) -> Iterator[str]:
    """Each label that follows a given one in the text, before the other kind's list starts, and is not given."""
    given = {(criterion.kind, criterion.label) for criterion in criteria}
    at = 0
    for criterion, following in zip(criteria, [*criteria[1:], None], strict=False):
        if not (parts := _LAST_NUMBER.fullmatch(criterion.label or "")) or not (own := _find(parts[0], text, at)):
            continue
        at = own.end()
        label = f"{parts[1]}{int(parts[2]) + 1:0{len(parts[2])}}{parts[3]}"
        found, limit = _find(label, text, at), following and following.label and _find(following.label, text, at)
        is_before_next = found and (found.start() < limit.start() if limit else "\n## " not in text[at : found.start()])
        if is_before_next and (criterion.kind, label) not in given:
            yield f"The {criterion.kind} criterion {label} is missing."


def _find(label: str, text: str, start: int) -> re.Match[str] | None:
    return re.compile(rf"^{re.escape(label)}\.?\s", re.MULTILINE).search(text, start)
