import csv
import json
import subprocess
import sys
from pathlib import Path

from openpyxl import load_workbook
from sqlalchemy import update

from models.appraisal import CounterEvidenceSearch
from models.publication import Publication
from services.appraisal.results import counterfactuals_of, pico_of
from services.workflow.advance import advance
from tests.appraisal.samples import ABSTRACT, OPPOSITE, TITLE, component, pico
from tests.core.test_fleet import until
from tests.sources.samples import article, pubmed, refers

OWN_TRIAL = {"registry_records": ["NCT09000001"]}


def test_pico_is_filtered_counted_and_exported(database, add_publication, model, cli):
    add_publication(pmid="1", title=f"={TITLE}", abstract=ABSTRACT)
    add_publication(pmid="2", title="Vague", abstract=ABSTRACT)
    add_publication(pmid="3", title="Garbled", abstract=ABSTRACT)
    add_publication(pmid="4", title="Withdrawn", abstract=ABSTRACT, retracted=True)
    add_publication(pmid="5", title="No text")
    vague = pico(population=component(None), comparison=component(None), intervention=component("Aspirin", "Aspirin"))
    model.answers["extract_pico"] = lambda asked: (
        "{" if "Garbled" in asked.text else vague if "Vague" in asked.text else pico()
    )
    cli("run", "extract_pico", status=1)
    assert "it has no abstract or full text" in cli("why", "5").stdout
    assert "Comparison:   Placebo (0.8)" in cli("show", 1).stdout
    assert "Its PICO is left out: the confidence is 0.15" in cli("show", 2).stdout

    exported = cli("export", "pico")
    (row,) = csv.DictReader(exported.stdout.splitlines())
    assert (row["document_title"], row["sample_size"], row["extraction_confidence"]) == (f"'={TITLE}", "N=120", "0.85")
    assert "Left out: 1. Extractions with a confidence under 0.5" in exported.stderr
    assert "Left out: 1. Retracted" in exported.stderr

    whole = json.loads(cli("export", "pico", "--format", "json", "--min-confidence", 0).stdout)
    assert [row["intervention"] for row in whole["extractions"]] == [
        "Zelmotinib 40 mg daily",
        "Withheld: it failed its checks",
    ]
    assert whole["metadata"]["agent_model"]
    assert json.loads(cli("export", "pico", "--format", "json").stdout)["metadata"]["statistics"] == {
        "total_extractions": 4,
        "successful_extractions": 2,
        "failed_extractions": 1,
        "low_confidence_extractions": 1,
        "parse_failures": 2,
        "success_rate": 0.5,
        "skipped": 1,
        "pending": 0,
    }
    assert (
        "Aspirin (flagged)"
        in cli("export", "pico", 2, "--format", "text", "--min-confidence", 0, "--include-flagged").stdout
    )
    cli("export", "pico", "-o", "pico.xlsx")
    assert load_workbook("pico.xlsx").active["G2"].value == "Adults with relapsed thymic carcinoma"


def test_searching_again_marks_what_is_found_and_buys_only_new_papers(database, add_publication, model, cli):
    id = add_publication(pmid="1", title=TITLE, abstract=ABSTRACT, llm_data=OWN_TRIAL)
    add_publication(pmid="2", abstract="Bees dance.")
    first = cli("appraise", 1).stdout
    assert "Nothing found against it among 1 stored paper (0 read). That is not evidence for it." in first
    assert "Population:   Adults with relapsed thymic carcinoma (1.0)" in first

    add_publication(pmid="3", abstract=f"{OPPOSITE} This is NCT 09000001 again.", llm_data=OWN_TRIAL)
    later = add_publication(pmid="4", abstract=f"{OPPOSITE} A trial of its own.")
    add_publication(pmid="5", abstract="Zelmotinib is green.")
    cli("appraise", 1)
    add_publication(pmid="6", abstract=f"In a cohort: {OPPOSITE}")
    model.asked.clear()
    cli("appraise", 1)
    assert ["In a cohort" in asked.text for asked in model.asked] == [True]

    with database.begin() as session:
        session.execute(update(Publication).where(Publication.id == later).values(retracted=True))
    protocol = cli("export", "counterfactual", "--format", "markdown").stdout
    assert "Found among 5 stored papers (4 read): 2 contradicting, 0 qualifying. Not counted" in protocol
    assert "**Contradicts, same trial:** An invented trial (pmid:3)" in protocol
    assert "**Contradicts, retracted:** An invented trial (pmid:4)" in protocol
    (row,) = csv.DictReader(cli("export", "counterfactual", "--priority", "high").stdout.splitlines())
    assert row["contradicts"].startswith(f'pmid:6 "{OPPOSITE}"; pmid:3 [same trial]')
    assert cli("export", "counterfactual", "--format", "queries").stdout.splitlines()[0] == row["query"]
    assert (
        json.loads(cli("export", "counterfactual", "--format", "json").stdout)["analyses"][0]["search"]["searched"] == 5
    )

    with database.begin() as session:
        session.execute(update(Publication).where(Publication.id == id).values(abstract="Revised."))
        advance(session, [id])
        assert (pico_of(session, id), counterfactuals_of(session, id)) == (None, None)


def test_a_judgement_needs_its_quote_and_none_may_be_missing(database, add_publication, model, cli):
    add_publication(pmid="1", title=TITLE, abstract=ABSTRACT)
    add_publication(pmid="2", abstract="Zelmotinib is green.")
    made_up = {"claim": 1, "stance": "contradicts", "quote": OPPOSITE, "reason": "It found no benefit."}
    model.answers["find_counter_evidence"] = {"judgements": [], "same_study": False}
    assert "exactly one judgement for each claim" in cli("appraise", 1, status=1).stderr

    model.answers["find_counter_evidence"] = {"judgements": [made_up], "same_study": False}
    protocol = cli("appraise", 1).stdout
    assert "Nothing found against it" in protocol
    assert "**Flagged.**" in protocol
    assert "It found no benefit" not in protocol


def test_a_report_is_appraised_with_its_citations_and_goes_nowhere_else(
    database, add_publication, model, cli, services
):
    add_publication(pmid="7", title="The cited trial", abstract=OPPOSITE)
    Path("report.txt").write_text(ABSTRACT, encoding="utf-16")
    Path("cited.txt").write_text("1. PMID: 7\n\n2. Aa B, Cc D. A letter. 2020.\n")
    cli("steps", "set", "find_counter_evidence", "pubmed=yes")
    for _ in range(2):
        result = cli("appraise", "--report", "report.txt", "--citations", "cited.txt")
        assert "report.txt is row:2. Citations: 2; with an abstract or passage: 1." in result.stderr
    assert [asked.step for asked in model.asked] == ["analyze_counterfactuals", "find_counter_evidence"]
    assert f"Abstract: {OPPOSITE}" in model.asked[0].text
    assert "**Contradicts, cited by the report:**" in result.stdout
    assert not services.asked
    assert "Left out: 1. Your own reports" in cli("export", "counterfactual").stderr
    assert "Zelmotinib prolongs" in cli("export", "counterfactual", "row:2").stdout


def test_a_report_is_not_stored_or_sent_without_consent(database, model, cli, monkeypatch):
    monkeypatch.setattr("pipeline.cli.working.is_loopback", lambda host: False)
    Path("report.md").write_text(ABSTRACT)
    assert "would go to 127.0.0.1. Pass --allow-remote" in cli("appraise", "--report", "report.md", status=1).stderr
    with database() as session:
        assert session.get(Publication, 1) is None
    assert not model.asked


def test_pubmed_is_searched_when_asked_and_nothing_is_imported(database, add_publication, model, cli, services):
    id = add_publication(pmid="1", title=TITLE, abstract=ABSTRACT)
    retracted = article("3", "A retracted trial", OPPOSITE, citation=refers("RetractionIn", "9"))
    services.efetch = lambda **_: pubmed(article("2", "Another drug"), retracted)
    cli("steps", "set", "find_counter_evidence", "pubmed=yes", "candidates=2")
    protocol = cli("appraise", 1).stdout
    assert services.asked[0]["term"] == '("zelmotinib") AND ("overall survival" OR "thymic carcinoma") AND hasabstract'
    assert services.asked[-1]["id"] == "2,3"
    assert "Nothing found against it among 0 stored papers or in PubMed (2 read)" in protocol
    assert "**Contradicts, retracted, names the same trial:** A retracted trial (pmid:3, 2023)" in protocol
    with database() as session:
        assert session.get(Publication, id + 1) is None


def test_the_workflow_runs_through_the_batch_api(database, add_publication, model, cli):
    id = add_publication(title=TITLE, abstract=ABSTRACT)
    add_publication(abstract=f"{ABSTRACT} {OPPOSITE}")
    counts = json.loads(cli("run", "appraisal", "--batch", "--json").stdout)["steps"]
    assert [step["done"] for step in counts.values()] == [2, 2, 2]
    with database() as session:
        found = counterfactuals_of(session, id)
    assert [judgement.stance for _, judgement in found.search.findings_on(found.analysis.main_claims[0])] == [
        "contradicts"
    ]


def test_a_worker_appraises_what_arrives_and_skips_a_paper_with_no_text(database, add_publication, model, cli):
    with subprocess.Popen([Path(sys.executable).with_name("pipeline"), "worker", "appraisal"]) as worker:
        try:
            add_publication(pmid="1", title="No text")
            id = add_publication(title=TITLE, abstract=ABSTRACT)
            with database() as session:
                until(lambda: pico_of(session, id) and session.get(CounterEvidenceSearch, id))
                assert pico_of(session, id).comparison.text == "Placebo"
        finally:
            worker.terminate()
    assert cli("why", 1).stdout.count("it has no abstract or full text") == 2


def test_with_no_model_a_report_waits_for_a_batch_file(database, cli):
    Path("report.md").write_text(ABSTRACT)
    assert "No model is configured" in cli("appraise", "--report", "report.md", status=1).stderr
    assert json.loads(cli("batch", "export", "appraisal").stdout)["custom_id"].startswith("analyze_counterfactuals")
