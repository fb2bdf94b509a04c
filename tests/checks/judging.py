"""Checks a few facts against a sentence, for tests whose every fact quotes the whole text."""

from services.checks.facts import PublicationFacts
from services.checks.publication import check_publication

ARMS = [
    {"name": "alfamab", "interventions": [{"name": "alfamab", "role": "investigational"}]},
    {"name": "placebo", "interventions": [{"name": "placebo", "role": "comparator"}]},
]


def report(text, *facts, arms=ARMS):
    kinds = {"measurements": [], "comparisons": [], "adverse_events": []}
    for fact in facts:
        kind = "adverse_events" if "term" in fact else "comparisons" if {"measure", "p"} & set(fact) else "measurements"
        kinds[kind].append({"quote": text, **fact})
    return check_publication(PublicationFacts(abstract=text, arms=arms, **kinds))


def problems(text, *facts, arms=ARMS):
    return [problem for check in report(text, *facts, arms=arms).facts for problem in check.problems]


def median(value, endpoint="PFS", **more):
    return {"endpoint": endpoint, "statistic": "median", "unit": "months", "value": value, **more}


def rate(value, endpoint="ORR", **more):
    return {"endpoint": endpoint, "statistic": "rate", "unit": "percent", "value": value, **more}


def ratio(value, arm="alfamab", versus="placebo", **more):
    return {"endpoint": "PFS", "measure": "HR", "value": value, "arm": arm, "versus": versus, **more}


def event(term, percent=None, **more):
    return {"term": term, "percent": percent, **more}
