"""Settles the publications workflow on scripted answers, without a server."""

import json

from sqlalchemy import select

from models.step_result import StepResult
from pipeline.llm.batch_file import custom_id
from pipeline.runner.batch_files import import_answers
from pipeline.runner.offline import Offline
from pipeline.runner.scope import Scope
from pipeline.settings import Settings
from pipeline.testing.answers import emptiest
from pipeline.testing.stand_in import Asked, to_raw
from services.workflow.registry import Registry

ABSTRACT = (
    "We randomly assigned 120 patients with ovarian cancer to alfamab 50 mg (n=61) or placebo (n=59). "
    "The data cutoff was May 2, 2024. "
    "Median progression-free survival was 9·5 months (95% CI 7·2–NR) with alfamab and 5·1 months with placebo "
    "(HR 0·62, 95% CI 0·41–0·93; p=0·02). "
    "In patients with a BRCA mutation, median overall survival was not reached with alfamab. "
    "Grade 3 or 4 rash occurred in 6 patients (10%) with alfamab."
)
PFS_QUOTE = ABSTRACT[ABSTRACT.index("Median prog") : ABSTRACT.index(" In patients")]
OS_QUOTE = "In patients with a BRCA mutation, median overall survival was not reached with alfamab."
RASH_QUOTE = "Grade 3 or 4 rash occurred in 6 patients (10%) with alfamab."


def stated(keys, given):
    return dict.fromkeys(keys.split()) | given


def value(**given):
    return stated("arm subgroup value n total interval", given)


def comparison(**given):
    return stated("arm versus subgroup versus_subgroup measure adjustment value interval p", given)


def result(**given):
    return stated("statistic unit timepoint analysis", {"values": [], "comparisons": [], **given})


def safety(*events, **given):
    events = [stated("arm subgroup n total percent", event) for event in events]
    return stated("grade_min grade_max serious related", {"counts": "patients", "events": events, **given})


def ci(low, high):
    return {"kind": "CI", "level": 95, "low": low, "high": high}


def arm(name, kind, n=None, dose=None):
    drug = {"name": name, "dose": dose, "dose_unit": dose and "mg", "schedule": None}
    return {"name": name, "kind": kind, "n": n, "interventions": [drug]}


def subgroups(*names):
    listed = [stated("n dose dose_unit", {"name": name, "kind": "biomarker", "endpoints": ["OS"]}) for name in names]
    return {"overall_population": "ovarian cancer", "subgroups": listed, "baseline_subgroup": None}


def pfs(median=9.5):
    p = {"op": "=", "value": 0.02, "sides": None}
    return result(
        quote=PFS_QUOTE.replace("·", "."),
        endpoint="PFS",
        statistic="median",
        unit="months",
        values=[value(arm="Alfamab", value=median, interval=ci(7.2, "not_reached")), value(arm="placebo", value=5.1)],
        comparisons=[
            comparison(arm="alfamab", versus="placebo", measure="HR", value=0.62, interval=ci(0.41, 0.93), p=p)
        ],
    )


OS = result(
    quote=OS_QUOTE,
    endpoint="OS",
    statistic="median",
    values=[value(arm="alfamab", subgroup="BRCA mutation", value="not_reached")],
)
RASH = safety({"term": "rash", "arm": "alfamab", "n": 6, "percent": 10}, quote=RASH_QUOTE, grade_min=3, grade_max=4)


def results(**given):
    return {
        "design": {"phase": None, "randomized": True, "blinding": None},
        "participants": 120,
        "population": "ovarian cancer",
        "data_cutoff": "2024-05-02",
        "median_follow_up": None,
        "results": [pfs(), OS],
        "safety": [RASH],
        "subgroups_without_results": [],
        "primary_endpoints": ["PFS"],
        "primary_endpoint_met": True,
        "conclusion": "positive",
        "partial_result_tags": [],
    } | given


def listed(asked, name):
    """What a question gives on its line `name: JSON`."""
    return next(json.loads(line.partition(": ")[2]) for line in asked.text.split("\n") if line.startswith(f"{name}: "))


def roles(asked):
    return {"roles": [{"intervention": int(n), "role": "investigational"} for n in listed(asked, "interventions")]}


def doses(asked, **first):
    """The first intervention has the given keys, and the others no dose."""
    none = stated("evidence_quote single_dose dose_min dose_max mtd rp2d units frequency", {"confidence": 1})
    each = [none | {"intervention": int(n), "context_type": "fixed"} for n in listed(asked, "interventions")]
    return {"doses": [each[0] | first, *each[1:]]}


def contexts(asked, **given):
    everyone = {"subgroups": [*map(int, listed(asked, "subgroups"))], "treatment_lines": [], "prior_therapies": []}
    return {"contexts": [stated("evidence_quote min_prior_lines max_prior_lines median_prior_lines", everyone | given)]}


ANSWERS = {
    "extract_trial_identifier": {"result_study": True, "own_registry_ids": [], "endpoints": ["PFS", "OS", "safety"]},
    "therapeutic_area_filter": {"therapeutic_areas": ["oncology"]},
    "extract_interventions": {"arms": [arm("alfamab", "experimental", 61, 50), arm("placebo", "control", 59)]},
    "extract_subgroups": subgroups("BRCA mutation"),
    "classify_publications": results(),
    "tag_investigational_interventions": roles,
    "extract_dose_evidence": doses,
    "extract_treatment_lines": contexts,
}


def settle(database, **answers):
    """Runs every step. An answer is given by step, as JSON or a function of the request. Returns the requests."""
    settings, every = Settings(), []
    while True:
        with database() as session:
            entries = Registry.load(session).select("publications")
        lines = []
        for request in Offline(database, settings).walk(entries, Scope()):
            every.append(asked := Asked(json.loads(request.body), 0))
            answer = (ANSWERS | answers).get(asked.step, emptiest)
            body = to_raw(asked, answer(asked) if callable(answer) else answer).body
            lines.append(json.dumps({"custom_id": custom_id(request), "response": {"body": body}}))
        if not lines:
            return every
        import_answers(database, settings, lines)


def rows(database, model, *which):
    with database() as session:
        return session.scalars(select(model).where(*which).order_by(model.id)).all()


def standing(database, id, step):
    with database() as session:
        return session.get(StepResult, (id, step))
