import csv
import io
import json

import pytest
from sqlalchemy import literal, select

from models.publication import CollectionMember
from services.errors import WrongCall
from services.evidence import search as searching
from services.evidence.biomarkers import has_biomarker
from services.evidence.filters import Filters, WantedResult
from services.evidence.selection import Selection
from services.evidence.terms import Term
from tests.reviewing import found
from tests.scripted import ABSTRACT, ANSWERS, RASH, contexts, results, safety, settle, subgroups

MILD_QUOTE = "Grade 1 or 2 nausea occurred in 12 patients (20%) with alfamab."


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("line", "Second-line", "2L"),
        ("line", "2nd line or later", "2L+"),
        ("line", "Adjuvant", "adjuvant"),
        ("phase", "Phase III", "3"),
        ("phase", "i/ii", "1/2"),
    ],
)
def test_lines_and_phases_may_be_typed_as_people_say_them(name, typed, meant):
    assert Filters.of({name: typed}).given == {name: meant}


@pytest.mark.parametrize("typed", [{"line": "soon"}, {"phase": "7"}, {"drug": "x" * 301}])
def test_a_filter_that_makes_no_sense_is_refused(typed):
    with pytest.raises(WrongCall, match=next(iter(typed))):
        Filters.of(typed)


def test_several_endpoints_may_be_asked_for_in_one_phrase():
    wanted = Filters.of({"endpoint": "Median PFS and grade 3+ toxicity, grade ≥3 neutropenia; hand and foot syndrome"})
    assert wanted.results == [
        WantedResult("PFS", "median"),
        WantedResult(None, None, 3),
        WantedResult("neutropenia", None, 3),
        WantedResult("hand and foot syndrome"),
    ]
    assert Filters.of({"endpoint": "SAEs, grade 3-4 TRAEs, treatment-related death, cancer-related death"}).results == [
        WantedResult(None, marks={"serious"}),
        WantedResult(None, None, 3, {"related"}),
        WantedResult("death", marks={"related"}),
        WantedResult("cancer-related death"),
    ]


def test_a_cancer_named_by_its_site_stands_for_its_kinds(database):
    with database() as session:
        for typed, kind in [
            ("kidney cancer", "renal cell carcinoma"),
            ("Pancreatic cancer", "pancreatic adenocarcinoma"),
            ("NSCLC", "lung adenocarcinoma"),
            ("CRC", "rectal cancer"),
            ("NHL", "DLBCL"),
            ("gliomas", "GBM"),
            ("sarcoma", "osteosarcoma"),
            ("haematological malignancies", "CLL"),
        ]:
            own, other = (Term.find(session, "disease", name).concept_ids for name in (kind, "melanoma"))
            meant = set(Term.find(session, "disease", typed).concept_ids)
            assert own and meant >= set(own) and not meant & set(other)


@pytest.mark.parametrize(
    ("cohort", "typed", "endpoints"),
    [("NSCLC", "lung cancer", {"OS"}), ("NSCLC", "SCLC", set()), ("liver metastases", "liver cancer", set())],
)
def test_a_trial_of_a_broader_disease_gives_only_the_wanted_cohort(database, add_publication, cohort, typed, endpoints):
    answers = json.loads(
        json.dumps({"extract_subgroups": subgroups("BRCA mutation"), "classify_publications": results()}).replace(
            "BRCA mutation", cohort
        )
    )
    answers["extract_subgroups"]["subgroups"][0]["kind"] = "disease"
    add_publication(abstract=ABSTRACT.replace("BRCA mutation", cohort))
    settle(database, **answers)
    assert {fact.get("endpoint") for fact in found(database, disease=typed)} == endpoints


def test_a_biomarker_is_found_however_it_is_written(database):
    cases = {
        "HER2+": (["HER2 positive", "HR+/HER2+", "ERBB2-positive"], ["HER2 negative", "HER2-low", "HER22 positive"]),
        "her-2 negative": (["HR-positive, HER2-negative", "HR+/HER2-"], ["HER2-positive", "HER2-low"]),
        "ER positive": (
            ["oestrogen receptor-positive"],
            ["HER2 positive", "cancer positive", "ER-negative, PR-positive"],
        ),
        "KRAS mutant": (
            ["KRAS G12C mutation", "KRAS-mutated"],
            ["without KRAS mutation", "KRAS wild-type BRAF mutant"],
        ),
        "EGFR mutation": (["EGFR exon 19 or L858R mutations"], ["EGFR mutation-negative", "no EGFR mutation"]),
        "BRAF V600": (["BRAF V600E mutation"], ["BRAF fusion"]),
        "BRCA": (["BRCA1/2 variant", "germline BRCA"], ["non-BRCA"]),
        "PDL1": (["PD-L1 ≥50%"], ["PD-L2"]),
        "MET": (["MET amplification"], ["brain metastases"]),
        "(+": ([], ["HER2+"]),
    }
    with database() as session:
        for typed, (meant, others) in cases.items():
            assert [
                text for text in meant + others if session.scalar(select(has_biomarker(literal(text), typed)))
            ] == meant


def test_filters_choose_publications_and_the_facts_within_them(database, add_publication, cli, monkeypatch):
    def reported(pmid, drug, disease, line, phase, biomarkers=()):
        def renamed(answer):
            return json.loads(json.dumps(answer).replace("alfamab", drug).replace("Alfamab", drug))

        quote = f"This phase {phase} trial was of {line}-line treatment."
        id = add_publication(
            pmid=pmid, title=f"{drug} in {disease}", abstract=renamed(f"{quote} {ABSTRACT} {MILD_QUOTE}")
        )
        mild = safety(
            {"term": "nausea", "arm": "alfamab", "n": 12, "percent": 20}, quote=MILD_QUOTE, grade_min=1, grade_max=2
        )
        design = {"phase": phase, "randomized": True, "blinding": None}
        blank = {"subtype": None, "extents": [], "stages": [], "treatment_settings": []}
        lines = [{"first": "1L", "second": "2L"}[line]]
        settle(
            database,
            extract_interventions=renamed(ANSWERS["extract_interventions"]),
            classify_publications=renamed(results(design=design, safety=[RASH, mild])),
            extract_diseases={"patient_population_diseases": [blank | {"name": disease, "biomarkers": biomarkers}]},
            extract_treatment_lines=lambda asked: contexts(asked, treatment_lines=lines, evidence_quote=quote),
        )
        return id

    def papers(**filters):
        return "".join(sorted({fact["publication"][-1] for fact in found(database, **filters)}))

    reported(
        "1", "pembrolizumab", "non-small cell lung cancer", "second", "3", [{"name": "EGFR", "status": "mutation"}]
    )
    reported("2", "pembrolizumab", "non-small cell lung cancer", "first", "2")
    id = reported("3", "nab-paclitaxel", "small cell lung cancer", "second", "3")
    with database.begin() as session:
        session.add(CollectionMember(collection="mine", publication_id=id))

    assert papers() == papers(disease="lung cancer") == papers(biomarker="BRCA") == "123"
    assert papers(drug="Keytruda") == papers(drug="pembro") == papers(disease="NSCLC") == "12"
    assert papers(disease="small cell lung cancer") == papers(collection="mine") == papers(search="paclitaxel") == "3"
    assert papers(drug="Keytruda + pembrolizumab") == "12" and papers(drug="pembrolizumab plus placebo") == ""
    assert papers(endpoint="serious adverse events") == ""
    assert papers(line="2L") == papers(phase="III") == "13"
    assert papers(biomarker="EGFR mutant") == "1"
    assert (
        papers(drug="paclitaxel") == papers(drug="%") == papers(drug="'; (") == papers(biomarker="EGFR negative") == ""
    )
    assert {fact["endpoint"] for fact in found(database, biomarker="BRCA")} == {"OS"}
    assert {fact.get("term") for fact in found(database, endpoint="toxicity")} == {"rash", "nausea"}

    question = "--drug", "Keytruda", "--disease", "NSCLC", "--line", "second-line"
    exported = cli("export", "evidence", *question, "--endpoint", "median PFS and grade 3+ toxicity").stdout
    table = [
        (row["publication"], row["arm"], row["value"] or row["percent"])
        for row in csv.DictReader(io.StringIO(exported))
    ]
    assert table == [("pmid:1", "pembrolizumab", "9.5"), ("pmid:1", "pembrolizumab", "10")]
    assert "Collections: mine" in cli("export", "evidence", "--collection", "yours", status=None).stderr

    whole = cli("export", "evidence").output
    monkeypatch.setattr("services.exports.evidence._PAGE", 1)
    assert cli("export", "evidence").output == whole

    # Pages go through every publication once, across the windows that are counted.
    monkeypatch.setattr(searching, "PAGE", 1)
    monkeypatch.setattr(searching, "WINDOW", 2)
    with database() as session:
        pages = [searching.search(session, Selection(session, Filters.of({})), start) for start in range(3)]
    assert [(page.previous, *page.facts, page.next) for page in pages] == [(None, 3, 1), (0, 2, 2), (1, 1, None)]
