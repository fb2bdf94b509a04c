"""Reads the protocol on every difference, and gives the verdicts that may be false a second hearing."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlalchemy.orm import Session

from models.protocol import Protocol
from services.protocols.citation import Citation
from services.protocols.golden.comparison import Match, Side, Verdict, match_faults
from services.protocols.golden.golden_set import GoldenRule
from services.protocols.golden.matching import Index, numbers_lacking
from services.protocols.rules.rule import Rule
from services.protocols.steps.base import GoldenStep, each_once, in_groups
from services.question import Check, Question, Result, Schema

if TYPE_CHECKING:
    from services.protocols.dossier import Dossier
    from services.protocols.pieces import Piece

_AT_ONCE = 5


class Hearing(Schema):
    case: int
    extracted: list[str]
    quote: str | None
    page: int | None
    protocol_supports: Side
    reason: str
    verdict: Verdict


class Hearings(Schema):
    hearings: list[Hearing]


class _Case(NamedTuple):
    match: Match
    golden: GoldenRule
    offered: list[Rule]
    # Whether the verdict may change. Otherwise only evidence is sought.
    is_open: bool


class VerifyComparison(GoldenStep[Hearings]):
    name = "verify_comparison"
    after = ("compare_with_golden_set",)
    answer = Hearings
    keys = ("golden_hearings",)

    def ask(self, session: Session, dossier: "Dossier") -> Iterable[Question[Protocol]]:
        for cases in in_groups(list(_cases(dossier)), _AT_ONCE):
            cited = [c for case in cases for rule in case.offered for c in (rule.citation, *rule.detail_citations)]
            piece = dossier.around([*cited, *filter(None, (_cited_by(case.golden, dossier) for case in cases))])
            shown = [*(_shown(number, case) for number, case in enumerate(cases, 1)), f"# Protocol\n{piece.shown}"]
            yield Question(dossier.protocol, "\n\n".join(shown), (cases, piece))

    def check(self, question: Question[Protocol], answer: Hearings) -> Check:
        cases, piece = question.about
        if faults := each_once("cases", [each.case for each in answer.hearings], len(cases)):
            return Check(fatal=faults)
        problems, matches = [], []
        for each in answer.hearings:
            case = cases[each.case - 1]
            faults += match_faults(each.verdict, each.extracted, case.offered)
            matches.append(_heard(case, each, piece))
            if each.quote and not matches[-1].evidence:
                problems.append(f"The quote of case {each.case} is not in the protocol's text. Copy it exactly.")
        return Check(problems=problems, fatal=faults, findings=matches)

    def llm_data(self, result: Result[Protocol, Hearings]) -> dict[str, Any]:
        return {"golden_hearings": [match.model_dump() for reply in result.replies for match in reply.check.findings]}


def _cases(dossier: "Dossier") -> Iterator[_Case]:
    by_id, index = {rule.id: rule for rule in dossier.assembly.rules}, Index(dossier.assembly.rules)
    for match in dossier.golden_matches:
        golden, ours = dossier.golden_set[match.golden], [by_id[id] for id in match.extracted]
        if match.verdict in ("MISSING", "DIVERGENT"):
            # The rule may be in another category, or have been passed over.
            if offered := list(dict.fromkeys([*ours, *index.with_key_terms(golden.text)])):
                yield _Case(match, golden, offered, is_open=True)
        elif match.verdict != "SUBSET" and numbers_lacking(golden.text, ours):
            yield _Case(match, golden, ours, is_open=True)
        elif match.verdict != "EQUIVALENT":
            yield _Case(match, golden, ours, is_open=False)


def _cited_by(golden: GoldenRule, dossier: "Dossier") -> Citation | None:
    """Its page numbers may be printed ones or the PDF's, so it is found by its quote."""
    quote = re.search(r'["“](.{12,})["”]', golden.reference, re.DOTALL)
    found = quote and dossier.whole.cite(quote[1], 1)
    return found[0] if found else None


def _shown(number: int, case: _Case) -> str:
    ours = (f"{rule.id}: {rule.text}" for rule in case.offered)
    return "\n".join([f"# Case {number}", f"Golden: {case.golden.text}", *ours])


def _heard(case: _Case, hearing: Hearing, piece: "Piece") -> Match:
    found = piece.cite(hearing.quote, hearing.page or 1) if hearing.quote else None
    update: dict[str, Any] = {"evidence": found and found[0], "protocol_supports": hearing.protocol_supports}
    if case.is_open:
        update |= hearing.model_dump(include={"extracted", "verdict", "reason"})
    return case.match.model_copy(update=update)
