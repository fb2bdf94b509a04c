"""A protocol's rules with the results of all checks: what the files are written from."""

from functools import cached_property
from typing import Any

from services.protocols.checks import completeness
from services.protocols.checks.consistency import consistency
from services.protocols.checks.heuristics import Heuristics
from services.protocols.citation import page_name
from services.protocols.dossier import Dossier
from services.protocols.golden.comparison import Match, comparison_report
from services.protocols.rules.rule import CATEGORIES

ACCURACY_THRESHOLD = 85


class Review:
    def __init__(self, dossier: Dossier) -> None:
        self.dossier = dossier
        self.assembly = dossier.assembly
        self.ontology = dossier.ontology
        self.identity: dict[str, str | None] = dossier.data.get("manifest", {}).get("protocol", {})
        by_id = {rule.id: rule for rule in self.assembly.rules}
        self._sample = [(by_id[each["kri_id"]], each["fault"]) for each in dossier.data.get("rule_sample", ())]
        for rule, fault in self._sample:
            rule.doubts += [f"A second reading says: {fault}"] if fault else []

    @property
    def title(self) -> str:
        """The protocol's number, version and date."""
        if not self.identity:
            return f"{self.dossier.protocol.file_name}, version and date not read"
        number, version, date = (self.identity[name] for name in ("protocol_number", "version", "date"))
        number = number or self.dossier.protocol.file_name
        return f"{number}, {version or 'no version printed'}, {date or 'no date printed'}"

    @property
    def is_complete(self) -> bool:
        return bool(self.ontology.tables) and not (self.dossier.unfinished or self.dossier.unread_pages)

    def is_read(self, category: str) -> bool:
        return CATEGORIES[category].step not in self.dossier.unfinished

    @cached_property
    def coverage(self) -> dict[str, Any]:
        return completeness.coverage(self.ontology, self.assembly)

    @cached_property
    def footnote_faults(self) -> list[str]:
        return list(completeness.footnote_faults(self.ontology, self.assembly, self.dossier.text))

    @cached_property
    def heuristics(self) -> list[dict[str, Any]]:
        if not self.ontology.occasions:
            return []
        texts = [piece.shown for piece in self.dossier.pieces("SOA")]
        texts += [note.text for table in self.ontology.tables for note in table.footnotes]
        return Heuristics(self.ontology, self.assembly.rules, "\n".join(texts)).run()

    @cached_property
    def consistency(self) -> dict[str, Any]:
        return consistency(self.assembly.rules)

    @cached_property
    def crop_corrections(self) -> list[str]:
        return [
            f"{page_name(crop['page'], self.dossier.text.page(crop['page']).printed)}, {crop['view']} crop: {text}"
            for crop in self.dossier.data.get("crop_readings", ())
            for text in crop["reading"]["corrections"]
        ]

    @cached_property
    def accuracy(self) -> dict[str, Any] | None:
        if not self._sample:
            return None
        correct = sum(not fault for _, fault in self._sample)
        percent = 100 * correct / len(self._sample)
        return {
            "sampled": len(self._sample),
            "correct": correct,
            "percent": round(percent, 1),
            "threshold": ACCURACY_THRESHOLD,
            "passed": percent >= ACCURACY_THRESHOLD,
            "rules": [
                {"kri_id": rule.id, "rule_for_llm": rule.text, "protocol_reference": str(rule.citation), "fault": fault}
                for rule, fault in self._sample
            ],
        }

    @cached_property
    def comparisons(self) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """The first verdicts with their evidence, and the verdicts after reconciliation."""
        if "golden_hearings" not in self.dossier.data:
            return None
        golden, rules = self.dossier.golden_set, self.assembly.rules
        heard = {match.golden: match for match in map(Match.model_validate, self.dossier.data["golden_hearings"])}
        pairs = [(first, heard.get(first.golden, first)) for first in self.dossier.golden_matches]
        firsts = [
            first.model_copy(update={"evidence": last.evidence, "protocol_supports": last.protocol_supports})
            for first, last in pairs
        ]
        corrections = [
            {"golden_id": golden[last.golden].id, "from": first.verdict, "to": last.verdict, "reason": last.reason}
            for first, last in pairs
            if first.verdict != last.verdict
        ]
        verified = comparison_report(golden, rules, [last for _, last in pairs])
        return comparison_report(golden, rules, firsts), {"corrections": corrections, **verified}
