"""Turns one publication's `llm_data` into rows of the evidence tables."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from models.evidence import Evidence
from models.fact import AdverseEvent, Fact, TrialComparison, TrialOutcomeMeasure
from models.study import OVERALL, ArmKind, TrialArm, TrialDisease, TrialEndpoint, TrialSubgroup
from models.trial_report import TrialReport
from services.hashing import digest
from services.publications.names import plain

Row = dict[str, Any]

_FACTS: dict[type[Fact], str] = {
    TrialOutcomeMeasure: "subgroup_outcome_measures",
    TrialComparison: "comparisons",
    AdverseEvent: "adverse_events",
}
# What a fact is a result of. Stored reviews depend on this: a change to it gives every fact a new key.
IDENTITY = (
    *("endpoint", "term", "statistic", "measure", "timepoint", "arm", "versus", "subgroup", "versus_subgroup"),
    *("assessor", "analysis_set", "variant", "data_cutoff", "grade_min", "grade_max", "serious", "related", "counts"),
)
_NOT_OURS = {"id", "publication_id", "verdict", "standardized_name", "endpoint_id", "classification_source"}
_BLANK = {model: {c.name: None for c in model.__table__.columns if c.name not in _NOT_OURS} for model in _FACTS}

# In the order of writing: facts come after what they name.
TABLES: tuple[type[Evidence], ...] = (TrialReport, TrialArm, TrialSubgroup, TrialEndpoint, TrialDisease, *_FACTS)


def evidence_rows(data: Mapping[str, Any]) -> dict[type[Evidence], list[Row]]:
    facts: dict[type[Evidence], list[Row]] = {model: list(_facts(model, data)) for model in _FACTS}
    every_fact = [row for rows in facts.values() for row in rows]
    return {
        TrialReport: [_report(data)],
        TrialArm: _arms(data, every_fact),
        TrialSubgroup: _subgroups(data, every_fact),
        TrialEndpoint: _endpoints(data, every_fact),
        TrialDisease: _diseases(data),
        **facts,
    }


def _report(data: Mapping[str, Any]) -> Row:
    return {
        **{key: value for key, value in data["study_design"].items() if key != "primary_endpoints"},
        "participants": data["total_number_of_participants"],
        "population": data["patient_population"] or None,
        "conclusion": data["trial_conclusion"],
        "partial_result_tags": data["partial_result_tags"],
        "omissions": data["omissions"],
    }


def _arms(data: Mapping[str, Any], facts: list[Row]) -> list[Row]:
    blank: Row = {"name": None, "kind": None, "n": None, "problems": []}
    return _groups(blank, data.get("intervention_arms", []), _named(facts, "arm", "versus"))


def _subgroups(data: Mapping[str, Any], facts: list[Row]) -> list[Row]:
    blank: Row = {"name": None, "kind": None, "n": None, "dose": None, "dose_unit": None, "problems": []}
    rows = _groups(blank, data["subgroup_endpoints"], [OVERALL, *_named(facts, "subgroup", "versus_subgroup")])
    return [row | {"is_baseline": row["name"] == (data["baseline_subgroup"] or OVERALL)} for row in rows]


def _groups(blank: Mapping[str, Any], listed: list[Row], named: list[str]) -> list[Row]:
    """The groups that an earlier step listed, and those that only a fact names."""
    rows = {group["name"]: {key: group[key] for key in blank} for group in listed}
    return [*rows.values(), *({**blank, "name": name} for name in dict.fromkeys(named) if name not in rows)]


def _endpoints(data: Mapping[str, Any], facts: list[Row]) -> list[Row]:
    primary = {plain(name): name for name in data["study_design"]["primary_endpoints"]}
    names = primary | {plain(name): name for name in _named(facts, "endpoint")}
    return [{"name": name, "is_primary": key in primary} for key, name in names.items()]


def _diseases(data: Mapping[str, Any]) -> list[Row]:
    distinct = {digest(disease): disease for disease in data["patient_population_diseases"]}
    return [{"key": key, **disease} for key, disease in distinct.items()]


def _named(facts: list[Row], *columns: str) -> list[str]:
    return [name for fact in facts for column in columns if (name := fact.get(column))]


def _facts(model: type[Fact], data: Mapping[str, Any]) -> Iterator[Row]:
    only_arm, met = _only_arm(data), Counter[str]()
    for fact in _in_order_without_repeats(data[_FACTS[model]]):
        row = _BLANK[model] | {"subgroup": OVERALL, "quote": "", "call_id": data["results_call_id"]} | fact
        if not (row["arm"] or row.get("versus_subgroup")):
            row["arm"] = only_arm
        for column in ("value", "low", "high"):
            if isinstance(row.get(column), str):
                row[column], row[f"{column}_status"] = None, row[column]
        key = digest(model.__tablename__, [plain(str(row.get(column))) for column in IDENTITY])
        # Facts that nothing else tells apart, such as one rate with two intervals, are numbered in the text's order.
        met[key] += 1
        row["key"] = key if met[key] == 1 else f"{key}-{met[key]}"
        row["data_cutoff"] = row["data_cutoff"] or _checked_cutoff(data)
        yield row


def _in_order_without_repeats(facts: list[Row]) -> list[Row]:
    distinct = {digest(fact): fact for fact in facts}
    return sorted(distinct.values(), key=lambda fact: fact.get("quote_start", float("inf")))


def _only_arm(data: Mapping[str, Any]) -> str | None:
    """In a single-arm trial "all patients" is that arm, and naming it lets a search by drug find the fact."""
    own = [arm["name"] for arm in data.get("intervention_arms", ()) if arm["kind"] != ArmKind.HISTORICAL_CONTROL]
    return own[0] if len(own) == 1 and not data["study_design"]["randomized"] else None


def _checked_cutoff(data: Mapping[str, Any]) -> str | None:
    design = data["study_design"]
    doubted = any(problem.startswith("data_cutoff") for problem in design["problems"])
    return None if doubted else design["data_cutoff"]
