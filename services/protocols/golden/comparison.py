"""The verdicts on a golden set, and their score."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, get_args

from services.protocols.citation import Citation
from services.protocols.golden.golden_set import GoldenRule
from services.protocols.rules.rule import CATEGORIES, Rule
from services.question import Schema

Verdict = Literal["EQUIVALENT", "SUPERSET", "SUBSET", "DIVERGENT", "MISSING"]
Side = Literal["extracted", "golden", "both", "neither"]
_POINTS = {"EQUIVALENT": 1, "SUPERSET": 1, "SUBSET": 0.5}


class Match(Schema):
    # The golden rule's index in its set.
    golden: int
    extracted: list[str]
    verdict: Verdict
    reason: str
    evidence: Citation | None = None
    protocol_supports: Side | None = None


def match_faults(verdict: Verdict, ids: Sequence[str], offered: Sequence[Rule]) -> list[str]:
    if unknown := set(ids) - {rule.id for rule in offered}:
        return [f"These are not among the extracted rules shown: {', '.join(sorted(unknown))}."]
    return ["MISSING, and only MISSING, goes with no extracted rule."] if (verdict == "MISSING") == bool(ids) else []


def grade(score: float) -> str:
    return "PASS" if score >= 80 else "ITERATE" if score >= 60 else "REWORK"


def comparison_report(golden: Sequence[GoldenRule], rules: Sequence[Rule], matches: Sequence[Match]) -> dict[str, Any]:
    by_id = {rule.id: rule for rule in rules}
    matched = {id for match in matches for id in match.extracted}
    return {
        **_scored(matches),
        "categories": {
            category: _scored(own)
            for category in CATEGORIES
            if (own := [match for match in matches if golden[match.golden].category == category])
        },
        "differences": [
            _difference(golden[match.golden], [by_id[id] for id in match.extracted], match)
            for match in matches
            if match.verdict not in ("EQUIVALENT", "MISSING")
        ],
        "missing_from_extracted": [
            {"golden_id": golden[match.golden].id, "golden_rule": golden[match.golden].text}
            for match in matches
            if match.verdict == "MISSING"
        ],
        "extra_in_extracted": [{"kri_id": r.id, "rule_for_llm": r.text} for r in rules if r.id not in matched],
        "matches": [{"golden_id": golden[m.golden].id, "kri_ids": m.extracted, "verdict": m.verdict} for m in matches],
    }


def _scored(matches: Sequence[Match]) -> dict[str, Any]:
    counts = Counter(match.verdict for match in matches)
    score = 100 * sum(_POINTS.get(match.verdict, 0) for match in matches) / len(matches)
    verdicts = {verdict: counts[verdict] for verdict in get_args(Verdict)}
    return {"score": round(score, 1), "result": grade(score), "total_golden": len(matches), "verdicts": verdicts}


def _difference(golden: GoldenRule, ours: Sequence[Rule], match: Match) -> dict[str, Any]:
    return {
        "golden_id": golden.id,
        "kri_ids": match.extracted,
        "verdict": match.verdict,
        "extracted_rule": "\n".join(rule.text for rule in ours),
        "golden_rule": golden.text,
        "protocol_evidence": str(match.evidence or ours[0].citation),
        "protocol_supports": match.protocol_supports,
        "reason": match.reason,
    }
