"""All the rules of a protocol, numbered. A draft that has failed its checks is withheld."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from services.protocols.rules.drafts import Checked
from services.protocols.rules.grid_rules import GridRules
from services.protocols.rules.grid_sources import GridSources
from services.protocols.rules.rule import CATEGORIES, Rule
from services.protocols.soa.words import key

if TYPE_CHECKING:
    from services.protocols.dossier import Dossier


class Assembly:
    def __init__(self, dossier: "Dossier") -> None:
        self._text = dossier.text
        drafts = {
            category: [Checked.model_validate(each) for each in dossier.data.get(f"{category.lower()}_rules", ())]
            for category in CATEGORIES
        }
        self.withheld = {category: [each for each in drafts[category] if each.problems] for category in CATEGORIES}
        self.details = [each for each in drafts["SOA"] if each.is_detail and not each.problems]
        self.rules = list(GridRules(dossier.ontology, GridSources(dossier.text, dossier.sections), self.details))
        for category in CATEGORIES:
            self.rules += self._numbered(category, drafts[category])

    def of(self, category: str) -> list[Rule]:
        return [rule for rule in self.rules if rule.category == category]

    def _numbered(self, category: str, drafts: list[Checked]) -> Iterator[Rule]:
        counts: Counter[str] = Counter()
        seen = set()
        for draft in drafts:
            identity = (key(draft.text), draft.title if draft.criterion else None)
            if draft.problems or draft.is_detail or not draft.citation or identity in seen:
                continue
            seen.add(identity)
            group = {"SOA": "SOA-ALL", "ELIG": "ELIG-OTH"}.get(category, category)
            group = f"ELIG-{draft.criterion.kind[:3].upper()}" if draft.criterion else group
            prefix = "All visits- " if category == "SOA" else ""
            counts[group] += 1
            yield Rule(
                id=f"{group}-{counts[group]:03}",
                category=category,
                kind="drafted",
                name=prefix + draft.title,
                description=draft.why,
                text=prefix + draft.text,
                citation=draft.citation,
                criterion=draft.criterion,
                pictured=self._text.page(draft.citation.page).pictured,
            )
