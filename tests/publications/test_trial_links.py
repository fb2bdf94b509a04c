import pytest
from sqlalchemy import select

from models.clinical_trial import ClinicalTrial
from models.publication import Publication
from models.trial_report import TrialLink
from services.publications.areas import areas_of
from services.publications.extract_trial_identifier import Identification
from services.publications.trial_links import Trials
from tests.scripted import rows, settle, standing

A, B, OLD, EUDRA = "NCT01000001", "NCT01000002", "NCT01000009", "2015-000123-45"


def publication(text="", own=(), databank=(), web=(), pmid="7"):
    return Publication(
        id=1,
        pmid=pmid,
        title="",
        abstract=text,
        api_registry_records=[{"name": "any", "accession": id} for id in databank],
        llm_data={"registry_records": list(own), "web_search_registry_records": list(web)},
    )


def refers(kind):
    return [{"pmid": "7", "type": kind}]


CASES = {
    "no record is needed": (publication(A, own=[A]), [], {A: ["abstract"]}),
    "all four sources merge": (
        publication(A, own=[A], databank=[A], web=[A]),
        [{"registry_id": A, "references": refers("RESULT")}],
        {A: ["abstract", "databank", "web_search", "registry"]},
    ),
    "aliases are followed": (
        publication(f"{OLD} and EudraCT {EUDRA}", own=[OLD, EUDRA]),
        [{"registry_id": A, "aliases": [OLD, EUDRA]}],
        {A: ["abstract"]},
    ),
    "a registry reference alone links": (
        publication(),
        [{"registry_id": A, "references": refers("DERIVED")}],
        {A: ["registry"]},
    ),
    "a background reference never does": (publication(), [{"registry_id": A, "references": refers("BACKGROUND")}], {}),
    "a cited trial is not reported, whoever lists it": (
        publication(f"{A}, as in {OLD}", own=[A], databank=[A, B]),
        [{"registry_id": B, "aliases": [OLD], "references": refers("DERIVED")}],
        {A: ["abstract", "databank"]},
    ),
    "another trial's claim loses to the paper's own number": (
        publication(A, own=[A]),
        [{"registry_id": B, "references": refers("RESULT")}],
        {A: ["abstract"]},
    ),
    "other databanks are ignored": (publication(databank=["GSE12345", "NCT 01000001"]), [], {A: ["databank"]}),
    "a search's find needs a record": (publication(web=[A]), [], {}),
    "and a treatment in common with it": (
        publication("Alfamab or placebo therapy", web=[A, B]),
        [
            {"registry_id": A, "interventions": ["ALF-101", "Alfamab Injection"]},
            {"registry_id": B, "interventions": ["Betanib", "Placebo", "Radiation Therapy"]},
        ],
        {A: ["web_search"]},
    ),
}


def test_links(database, subtests):
    for name, (paper, trials, expected) in CASES.items():
        with subtests.test(name), database() as session:
            session.add_all(ClinicalTrial(**trial) for trial in trials)
            links = Trials(session, [paper]).links_of(paper)
            assert {link["registry_id"]: link["sources"] for link in links} == expected


def test_the_model_chooses_among_printed_ids_and_can_add_none():
    answer = Identification(result_study=True, own_registry_ids=["nct 01000001", B], endpoints=[])
    assert answer.llm_data(publication(f"{A} follows {OLD}"))["registry_records"] == [A]


@pytest.mark.parametrize(
    ("mesh", "conditions", "areas"),
    [
        (["Neoplasms", "Hematologic Diseases"], [], ["oncology", "hematology"]),
        ([], ["Breast Cancer"], ["oncology"]),
        (["Neoplasms", "Cysts"], ["Polycystic Ovary Syndrome"], []),
        (["Heart Diseases"], ["Chronic Non-Cancer Pain"], []),
    ],
)
def test_a_registry_record_s_areas(mesh, conditions, areas):
    assert areas_of(ClinicalTrial(mesh_terms=mesh, conditions=conditions)) == areas


def test_the_gate_goes_by_records_and_answers_and_widens_for_free(database, add_publication, cli):
    with database.begin() as session:
        session.add(ClinicalTrial(registry_id=A, mesh_terms=["Neoplasms"]))
    cancer, heart, review, empty = (add_publication(abstract=text) for text in (A, B, f"A review of {A}", " "))
    answers = {
        "extract_trial_identifier": lambda asked: {
            "result_study": "review" not in asked.text,
            "own_registry_ids": [A, B],
            "endpoints": [],
        },
        "therapeutic_area_filter": {"therapeutic_areas": ["cardiology"]},
        "extract_interventions": "not JSON",
        "extract_subgroups": "not JSON",
    }
    asked = settle(database, **answers)

    assert [(link.publication_id, link.registry_id) for link in rows(database, TrialLink)] == [(cancer, A), (heart, B)]
    assert [B in a.text for a in asked if a.step == "therapeutic_area_filter"] == [True]
    assert standing(database, cancer, "extract_interventions").state == "failed"
    assert standing(database, heart, "extract_interventions").state == "excluded"
    assert standing(database, review, "relink_to_clinical_trials").state == "excluded"
    assert standing(database, empty, "extract_trial_identifier").reason == "it has no abstract"

    cli("steps", "set", "therapeutic_area_filter", "areas=Oncology, Cardiology")
    assert standing(database, heart, "extract_interventions").state == "pending"
    assert {a.step for a in settle(database, **answers)}.isdisjoint({"therapeutic_area_filter"})
    with database() as session:
        relevant = select(Publication.llm_data["hematology_oncology_relevant"]).where(Publication.id == heart)
        assert session.scalar(relevant) is False

    cli("steps", "set", "therapeutic_area_filter", "areas=all")
    assert standing(database, heart, "therapeutic_area_filter").state == "skipped"
    assert standing(database, heart, "extract_interventions").state != "excluded"
    assert "cardiology" in cli("steps", "set", "therapeutic_area_filter", "areas=hearts", status=1).output
