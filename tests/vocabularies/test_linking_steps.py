from functools import partial

import pytest

from models.publication import Publication
from models.study import PublicationIntervention
from services.errors import PipelineError
from services.vocabularies.corrections import correct_link, search_concepts
from services.workflow.reopen import redo
from tests import scripted
from tests.scripted import ABSTRACT, RASH_QUOTE, arm, listed, results, rows, safety, settle
from tests.vocabularies.terms import links, rate

TERM_STEPS = ("link_publication_drugs", "classify_adverse_events", "llm_")
MEANINGS = {
    "pembroluzimab": "Pembrolizumab",
    "immune-mediated colitis": "Colitis",
    "freedom from local failure": "Local control",
}


def choose(asked, confidence=0.9):
    numbers = {name: int(number) for number, name in listed(asked, "candidates").items()}
    return {"candidate": numbers.get(MEANINGS.get(listed(asked, "term"))), "confidence": confidence}


TERMS = ["diarrhoea", "immune-mediated colitis", "odynophagia", "any adverse event"]
DISEASE = {"subtype": None, "extents": [], "stages": [], "biomarkers": [], "treatment_settings": []}
ANSWERS = {
    "extract_interventions": {"arms": [arm(name, "experimental") for name in ("Taxol", "pembroluzimab", "alfamab")]},
    "classify_publications": results(
        results=[scripted.pfs(), scripted.OS, rate("Freedom from local failure", "2 years"), rate("ORR", "12 weeks")],
        safety=[safety(*({"term": term, "n": 6} for term in TERMS), quote=RASH_QUOTE)],
    ),
    "extract_diseases": {"patient_population_diseases": [{"name": "ovarian carcinoma", **DISEASE}]},
    "link_publication_drugs": choose,
    "classify_adverse_events": choose,
    "llm_classify_publication_endpoints_domains": {
        "domain_groups": [{"name": "recurrence", "confidence": 0.9}],
        "is_time_to_event": True,
    },
    "llm_match_publication_endpoints": choose,
}


@pytest.fixture
def run(database):
    return lambda **answers: settle(database, **ANSWERS | answers)


def test_code_links_what_it_can_and_the_model_is_asked_once_about_the_rest(database, add_publication, run):
    first, second = (add_publication(title=title, abstract=ABSTRACT) for title in "AB")
    asked = [a for a in run() if a.step.startswith(TERM_STEPS)]

    assert links(database, first) == links(database, second)
    assert (
        links(database, first).items()
        >= {
            "Taxol": ("Paclitaxel", "code"),
            "pembroluzimab": ("Pembrolizumab", "model"),
            "alfamab": (None, None),
            "diarrhoea": ("Diarrhea", "code"),
            "immune-mediated colitis": ("Colitis", "model"),
            "odynophagia": ("odynophagia", None),
            "any adverse event": ("any adverse event", None),
            "PFS": ("Progression-free survival", "code"),
            "Freedom from local failure": ("Local control", "model"),
            "ovarian carcinoma": ("Ovarian cancer", "code"),
        }.items()
    )
    assert sorted(listed(a, "term") for a in asked) == sorted([*MEANINGS, "freedom from local failure"])
    assert "Overall survival" not in listed(asked[-1], "candidates").values()
    assert rows(database, PublicationIntervention)[0].ncit_concept_id == "C1411"

    data = rows(database, Publication)[0].llm_data
    milestones = [found["endpoint"] for found in data["endpoint_domain_classifier"] if found["is_milestone"]]
    assert milestones == ["Freedom from local failure"]
    assert data["endpoint_matcher"][0] == {
        "outcome_measure": "Freedom from local failure",
        "matches": [{"endpoint": "Local control", "confidence": 0.9, "source": "model"}],
    }


def test_an_unsure_or_impossible_choice_links_nothing(database, add_publication, run):
    id = add_publication(abstract=ABSTRACT)
    run(
        llm_match_publication_endpoints=partial(choose, confidence=0.5),
        classify_adverse_events={"candidate": 99, "confidence": 1},
    )
    assert links(database, id)["Freedom from local failure"] == (None, None)
    assert links(database, id)["immune-mediated colitis"] == ("immune-mediated colitis", None)
    assert links(database, id)["diarrhoea"] == ("Diarrhea", "code")


def test_an_abbreviation_is_decided_for_each_paper_by_its_own_sentence(database, add_publication, run):
    drugs = ("Cetuximab", "Cyclophosphamide")
    ids = [add_publication(abstract=f"{ABSTRACT} All had {drug.lower()} (CTX).") for drug in drugs]
    run(
        extract_interventions={"arms": [arm("CTX", "experimental")]},
        link_publication_drugs={"candidate": 1, "confidence": 1},
    )
    assert [links(database, id)["CTX"] for id in ids] == [(drug, "model") for drug in drugs]


def test_loading_a_vocabulary_links_what_was_unmatched_and_asks_only_what_is_new(
    database, add_publication, run, cli, tmp_path
):
    id = add_publication(abstract=ABSTRACT)
    run()
    before = links(database, id)
    (tmp_path / "ours.csv").write_text("kind,name,synonyms\ndrug,Alfamab,\nadverse_event,Odynophagia nocturna,\n")
    assert "1 publications relinked" in cli("vocabulary", "load", "ours.csv").stdout
    assert run() == []
    assert links(database, id) == before | {"alfamab": ("Alfamab", "code")}

    (tmp_path / "ours.csv").write_text("kind,name\ndrug,Alfamabe\n")
    cli("vocabulary", "load", "ours.csv")
    assert [listed(asked, "candidates") for asked in run()] == [{"1": "Alfamabe"}]
    assert links(database, id) == before


def test_a_persons_link_wins_and_outlasts_reruns(database, add_publication, run):
    first, second = (add_publication(title=title, abstract=ABSTRACT) for title in "AB")
    run()
    with database.begin() as session:
        nab = search_concepts(session, "drug", "abraxane")[0]
        assert correct_link(session, "drug", "taxol", nab.id, by="ana", publication_id=first) == 1
        assert correct_link(session, "adverse_event", "Immune mediated colitis", None, by="ana") == 2
        with pytest.raises(PipelineError, match="is no disease"):
            correct_link(session, "disease", "ovarian carcinoma", nab.id, by="ana")
        for step in ("extract_interventions", "post_process_publications", "standardize_adverse_events"):
            redo(session, step, [first, second])
    later = add_publication(title="C", abstract=ABSTRACT)
    run()

    assert [links(database, id)["Taxol"] for id in (first, second)] == [
        ("Nab-paclitaxel", "person"),
        ("Paclitaxel", "code"),
    ]
    for id in (first, second, later):
        assert links(database, id)["immune-mediated colitis"] == ("immune-mediated colitis", "person")
