"""Checks step 10's facts against the abstract."""

from typing import Any

from models.publication import Publication
from services.checks.facts import PublicationFacts
from services.checks.numbers import shown
from services.checks.publication import check_publication
from services.publications.results_answer import Results
from services.publications.results_facts import Fact, Unfolded

_IDENTIFYING = ("endpoint", "term", "measure", "timepoint", "arm", "subgroup")


class Findings:
    """Gives each fact its problems, notes and place in the abstract, and collects what a re-ask should say."""

    def __init__(self, publication: Publication, answer: Results, unfolded: Unfolded, arms: list[str]) -> None:
        self._abstract = publication.abstract or ""
        self.facts = unfolded.facts
        kinds = {arm["name"]: arm["kind"] for arm in publication.llm_data.get("intervention_arms", ())}
        claims = {
            "title": publication.title,
            "abstract": self._abstract,
            "design": {"participants": answer.participants},
            "arms": [{"name": name, "kind": kinds.get(name)} for name in (*arms, *unfolded.arms.unlisted)],
        }
        report = check_publication(PublicationFacts.model_validate(claims | self.facts))
        self._text = report.text

        follow_up = answer.median_follow_up
        self.design_problems = [
            *(found.problem for found in report.design),
            *self._unprinted("median_follow_up", follow_up.value if follow_up else None),
            *self._unprinted_cutoff(answer.data_cutoff),
        ]
        self.problems = list(self.design_problems)
        for check in report.facts:
            fact = self.facts[check.kind][check.index]
            problems = [
                *check.problems,
                *self._unprinted("margin", fact.get("margin")),
                *self._unprinted_cutoff(fact.get("data_cutoff")),
            ]
            fact |= {"problems": problems, "notes": check.notes, "arm_support": check.arm_support}
            if check.quote:
                fact["quote"], fact["quote_start"], fact["quote_end"] = check.quote
            self.problems += (f"{_described(fact)}: {problem}" for problem in problems)

        self.omissions: list[dict[str, Any]] = [
            {"text": omission.text, "start": omission.start, "end": omission.end} for omission in report.omissions
        ]
        self.problems += (omission.problem for omission in report.omissions)

    def _unprinted(self, key: str, value: float | None) -> list[str]:
        """For numbers that may stand anywhere in the abstract. A margin's sign is a matter of convention."""
        if value is None or self._text.prints(abs(value)) or self._text.prints(-abs(value)):
            return []
        return [f"{key} {shown(value)} is not printed in the text."]

    def _unprinted_cutoff(self, cutoff: str | None) -> list[str]:
        return (
            [f"data_cutoff {cutoff} is not printed in the text."] if cutoff and cutoff[:4] not in self._abstract else []
        )


def _described(fact: Fact) -> str:
    return ", ".join(str(fact[key]) for key in _IDENTIFYING if key in fact)
