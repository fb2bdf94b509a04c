"""The steps that ask about terms, and the web search, on recorded answers. The steps before them are scripted."""

from pathlib import Path

import pytest

from models.publication import Publication
from services.workflow.configure import enable
from tests.scripted import ABSTRACT, RASH_QUOTE, arm, results, rows, safety, settle
from tests.vocabularies.terms import links, rate

pytestmark = pytest.mark.vcr

DRUGS = ("pembroluzimab", "CTX", "lorvatinib")
EVENTS = ("immune-mediated colitis", "hypertensive crisis", "pulmonary oedema")
ENDPOINTS = ("freedom from local failure", "time to tumour regrowth or death", "hair regrowth")
EARLIER = {
    "extract_interventions": {"arms": [arm(name, "experimental") for name in DRUGS]},
    "classify_publications": results(
        results=[rate(name, "2 years") for name in ENDPOINTS],
        safety=[safety(*({"term": term, "n": 6} for term in EVENTS), quote=RASH_QUOTE)],
        subgroups_without_results=["BRCA mutation"],
    ),
    "llm_classify_publication_endpoints_domains": {
        "domain_groups": [{"name": name, "confidence": 0.5} for name in ("progression", "recurrence")],
        "is_time_to_event": True,
    },
}


@pytest.fixture
def recorded_answers():
    return Path(__file__).with_name("answers.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.fixture
def run(database, add_publication, cli, cassette_model):
    def run(step):
        id = add_publication(abstract=f"{ABSTRACT} All patients also had cetuximab (CTX).")
        enable(database, step, False)
        settle(database, **EARLIER)
        enable(database, step, True)
        cli("run", step)
        return links(database, id), rows(database, Publication)[0].llm_data

    return run


def test_link_publication_drugs(run):
    linked, _ = run("link_publication_drugs")
    assert [linked[name] for name in DRUGS] == [("Pembrolizumab", "model"), ("Cetuximab", "model"), (None, None)]


def test_classify_adverse_events(run):
    linked, _ = run("classify_adverse_events")
    assert linked["immune-mediated colitis"] == ("Colitis", "model")
    assert linked["pulmonary oedema"] == ("pulmonary oedema", None)


def test_llm_classify_publication_endpoints_domains(run):
    _, data = run("llm_classify_publication_endpoints_domains")
    found = {endpoint["endpoint"]: endpoint for endpoint in data["endpoint_domain_classifier"]}
    assert found["freedom from local failure"]["domain_groups"][0]["name"] == "recurrence"
    assert [found[name]["is_milestone"] for name in ENDPOINTS] == [True, True, False]


def test_llm_match_publication_endpoints(run):
    linked, data = run("llm_match_publication_endpoints")
    assert linked["freedom from local failure"] == ("Local control", "model")
    assert {"outcome_measure": "hair regrowth", "matches": []} in data["endpoint_matcher"]


def test_web_search_nctids(run):
    """The trial is invented, so there is nothing to find."""
    _, data = run("web_search_nctids")
    assert data["web_search_registry_records"] == []
