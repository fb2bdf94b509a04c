"""The evidence export: which facts it holds, and their layout as a row a fact."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from services.exports.facts import FACT_TABLES, Json

COLUMNS = (
    *("publication", "title", "year", "trials", "phase", "population", "data_cutoff"),
    *("kind", "endpoint", "term", "timepoint", "arm", "interventions", "versus", "subgroup", "versus_subgroup"),
    *("assessor", "analysis_set", "variant", "statistic", "measure", "value_op", "value", "unit"),
    *("interval", "ci_level", "low", "high", "p_op", "p", "p_sides", "margin"),
    *("grade_min", "grade_max", "serious", "related", "counts", "n", "total", "percent_op", "percent"),
    *("quote", "quote_start", "quote_end", "verdict", "arm_support", "problems", "notes", "retracted", "key"),
)
_NUMBERS = ("participants", "median_follow_up", "follow_up_unit", "data_cutoff", "n", "dose", "dose_unit")


@dataclass
class Selection:
    """Leaves out what should not be relied on, unless it is asked for, and counts it."""

    flagged: bool = False
    retracted: bool = False
    facts_kept: int = 0
    flagged_left_out: int = 0
    retracted_left_out: int = 0

    def of(self, publications: Iterable[Json]) -> Iterator[Json]:
        for publication in publications:
            if publication["retracted"] and not self.retracted:
                self.retracted_left_out += 1
                continue
            if not self.flagged:
                self._remove_flagged(publication)
            self.facts_kept += sum(len(publication[kind]) for kind in FACT_TABLES)
            yield publication

    def _remove_flagged(self, publication: Json) -> None:
        for kind in FACT_TABLES:
            verified = [fact for fact in publication[kind] if fact["verdict"] == "verified"]
            self.flagged_left_out += len(publication[kind]) - len(verified)
            publication[kind] = verified
        # Facts refer to a design or an arm, so a flagged one stays and loses its numbers.
        arms = publication["arms"]
        for part in (publication["design"], *arms, *(drug for arm in arms for drug in arm["interventions"])):
            if part["verdict"] == "flagged":
                for key in _NUMBERS:
                    part.pop(key, None)


def fact_rows(publications: Iterable[Json]) -> Iterator[Json]:
    for publication in publications:
        source = {
            "publication": publication["id"],
            "title": publication["title"],
            "year": publication["year"],
            "retracted": publication["retracted"],
            "trials": publication["registry_ids"],
            "phase": publication["design"].get("phase"),
            "population": publication["design"].get("disease"),
        }
        given = {arm["name"]: [drug["name"] for drug in arm["interventions"]] for arm in publication["arms"]}
        for kind in FACT_TABLES:
            for fact in publication[kind]:
                yield {**source, "kind": kind.removesuffix("s"), "interventions": given.get(fact.get("arm")), **fact}
