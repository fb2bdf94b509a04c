"""A model holds twenty rules, drawn at random, against their pages. Code cannot judge a rule's sense."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from sqlalchemy.orm import Session

from models.protocol import Protocol
from services.hashing import digest
from services.protocols.rules.rule import CATEGORIES, Rule
from services.protocols.steps.base import ProtocolStep, each_once
from services.question import Check, Question, Result, Schema

if TYPE_CHECKING:
    from services.protocols.dossier import Dossier

SAMPLE = 20


class Judgement(Schema):
    rule: int
    fault: str | None


class Judgements(Schema):
    judgements: list[Judgement]


class CheckRuleSample(ProtocolStep[Judgements]):
    name = "check_rule_sample"
    after = tuple(category.step for category in CATEGORIES.values())
    answer = Judgements
    keys = ("rule_sample",)
    tier = "reasoning"
    max_output_tokens = 8_000
    usual_questions = 14

    def ask(self, session: Session, dossier: "Dossier") -> Iterable[Question[Protocol]]:
        from services.protocols.intake import stored_pdf
        from services.protocols.vision.pictures import page_picture

        # Drawn by a hash of the text, so that a change to some rules leaves most of the sample, and its answers.
        drawn = set(sorted(dossier.assembly.rules, key=lambda rule: digest(rule.text))[:SAMPLE])
        by_page = defaultdict(list)
        for rule in (rule for rule in dossier.assembly.rules if rule in drawn):
            by_page[rule.citation.page].append(rule)
        with stored_pdf(session, dossier.protocol) as pdf:
            return [
                Question(dossier.protocol, _shown(rules, dossier), rules, [page_picture(pdf, n) for n in _seen(rules)])
                for rules in by_page.values()
            ]

    def check(self, question: Question[Protocol], answer: Judgements) -> Check:
        return Check(fatal=each_once("rules", [each.rule for each in answer.judgements], len(question.about)))

    def llm_data(self, result: Result[Protocol, Judgements]) -> dict[str, Any]:
        judged = [
            {"kri_id": reply.question.about[each.rule - 1].id, "fault": each.fault or None}
            for reply in result.replies
            for each in reply.answer.judgements
        ]
        return {"rule_sample": judged}


def _seen(rules: Sequence[Rule]) -> list[int]:
    """A page's text does not tell in which column a mark stands."""
    cited = (rule.citation.page for rule in rules if rule.kind != "drafted" or rule.pictured)
    return sorted({*cited, *(mark.cell.place.page for rule in rules for mark in rule.marks)})


def _shown(rules: Sequence[Rule], dossier: "Dossier") -> str:
    lines = [f"Rule {number}: {rule.text}\nCited: {rule.citation}\n" for number, rule in enumerate(rules, 1)]
    if seen := _seen(rules):
        lines.append(f"The pictures are of PDF pages {', '.join(map(str, seen))}.\n")
    cited = [rule.citation for rule in rules if rule.kind == "drafted"]
    cited += [citation for rule in rules for citation in rule.detail_citations]
    lines += dict.fromkeys(note for rule in rules for note in rule.footnotes)
    return "\n".join([*lines, "", dossier.around(cited).shown]).strip()
