import csv
import json
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas
from sqlalchemy import select, update

from models.publication import Publication
from models.step_result import State, StepResult
from services.lookup import collection_ids
from services.sources import importing, reading_ahead
from tests import scripted
from tests.sources.samples import ABSTRACT, TITLE, article, deletion, lines, pubmed, refers, study

FIRST_STEP = StepResult.step == "extract_trial_identifier"
PAPER = {"title": TITLE, "abstract": ABSTRACT, "authors": ["Aa B"], "year": 2023}


def test_importing_again_changes_nothing_and_a_revision_reruns_the_steps(database, load, rows):
    def states():
        with database() as session:
            return session.scalars(select(StepResult.state).where(FIRST_STEP).order_by(StepResult.subject_id)).all()

    first = lines({"id": "pmid:1", **PAPER}, {"title": "No identifier", "abstract": "At all."})
    assert load(first, name="a.jsonl")["added"] == 2
    with database.begin() as session:
        session.execute(update(StepResult).where(FIRST_STEP).values(state=State.DONE, output_hash=1, version="1"))
    assert load(first, name="a.jsonl")["duplicates"] == load(first, name="b.jsonl")["duplicates"] == 2
    assert states() == ["done", "done"]
    assert load(first.replace("18.2", "19.2"), name="a.jsonl")["updated"] == 1
    assert states() == ["pending", "done"]
    assert load(first, name="a.jsonl")["updated"] == 1
    assert rows(pmid="1")[0].abstract == ABSTRACT


def test_update_files_take_effect_in_either_order(load, rows):
    old = pubmed(*(article(pmid) for pmid in (1, 2, 3)))
    revised = article(3, abstract="Version two.", version=2, revised="2024-02-01")
    load(pubmed(article(1)))
    counts = load(pubmed(article(9, citation=refers("RetractionOf", 1)), revised, deletion(2), deletion(3)))
    assert (counts["read"], counts["retracted"]) == (2, 1)
    assert load(old)["deleted"] == 1
    assert {row.pmid: (row.retracted, row.hidden, row.abstract) for row in rows()} == {
        "1": (True, False, ABSTRACT),
        "2": (False, True, ABSTRACT),
        "3": (False, False, "Version two."),
        "9": (False, False, ABSTRACT),
    }
    load(pubmed(article(2, revised="2024-06-01"), deletion(9)))
    assert [row.pmid for row in rows(hidden=True)] == ["9"]


def test_a_merge_hides_a_row_and_can_be_undone_for_good(database, cli, load, rows):
    load(lines({"pmid": 1, "title": "Known by its PMID"}), "--collection", "a")
    load(lines({"doi": "10.1000/x", **PAPER}), "--collection", "b")
    with database.begin() as session:
        session.execute(update(Publication).values(llm_data={"kept": True}))
    bridge = {"pmid": 1, "doi": "10.1000/x", **PAPER}
    assert load(lines(bridge))["merged"] == 1
    kept, hidden = rows()
    assert (kept.abstract, hidden.hidden, hidden.merged_into_id, hidden.llm_data) == (
        ABSTRACT,
        True,
        kept.id,
        {"kept": True},
    )

    assert "--record" in cli("unmerge", "pmid:1", status=1).stderr
    cli("unmerge", "pmid:1", "--record", 2, "--record", 3)
    load(lines(bridge))
    assert [(row.id, row.pmid, row.doi, row.abstract, row.llm_data) for row in rows(hidden=False)] == [
        (kept.id, "1", "10.1000/x", ABSTRACT, {"kept": True}),
        (hidden.id, None, "10.1000/x", ABSTRACT, {"kept": True}),
    ]
    with database() as session:
        assert (collection_ids(session, "a"), collection_ids(session, "b")) == ([kept.id], [hidden.id])


def test_undoing_a_title_match_gives_each_paper_its_own_fields_back(cli, load, rows):
    load(lines(PAPER | {"abstract": None}))
    load(lines(PAPER | {"pmid": 7}))
    cli("unmerge", "7")
    load(lines(PAPER | {"pmid": 7}))
    assert [(row.pmid, row.abstract) for row in rows(hidden=False)] == [(None, None), ("7", ABSTRACT)]


def test_a_row_that_no_import_made_loses_nothing(add_publication, load, rows):
    add_publication(pmid="1", abstract=ABSTRACT)
    load("pmid,year\n1,2020\n")
    assert [(row.abstract, row.year) for row in rows()] == [(ABSTRACT, 2020)]


def test_imports_at_once_make_no_doubles(database, rows, monkeypatch):
    monkeypatch.setattr(importing, "PAGE", 10)
    records = [{"doi": f"10.1000/{number}", "title": f"Trial {number}"} for number in range(60)]
    Path("a").write_text(lines(*records))
    Path("b").write_text(lines(*reversed(records)))
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda name: importing.import_paths(database, [Path(name)]), "aab"))
    assert sum(result.added for result in results) == len(rows()) == 60
    assert results[0].publication_ids == results[2].publication_ids[::-1]


def test_good_records_load_beside_bad_ones(database, cli, rows):
    Path("pile").mkdir()
    Path("pile/cut.xml").write_text(pubmed(article(1), article(2))[:-200])
    Path("pile/notes.txt").write_text("Dear colleague")
    Path("pile/.DS_Store").write_text("x")
    result = cli("import", "pile", "-", input='{"pmid": 3, "title": "N\\u0000UL"}\n{"pmid": "x"}\n', status=1)
    assert [line.split(":")[0] for line in result.stderr.splitlines()[:3]] == [
        "pile/cut.xml",
        "pile/notes.txt",
        "standard input, line 2",
    ]
    assert [row.pmid for row in rows()] == ["1", "3"]
    assert "no abstract" in cli("why", "pmid:3").stdout


def test_loading_a_trial_links_its_papers_again(database, load):
    load(lines({"pmid": 1, "title": TITLE, "abstract": scripted.ABSTRACT}))
    scripted.settle(database)
    assert load(json.dumps({"studies": [study("NCT09000005", pmids=["1"])]}))["added"] == 1
    with database() as session:
        assert session.scalar(select(StepResult.state).filter_by(step="relink_to_clinical_trials")) == "pending"
    assert load(json.dumps(study("NCT09000005", conditions=())))["duplicates"] == 1


def test_a_pdf_becomes_the_full_text_of_its_own_paper_only(cli, load, rows):
    load(pubmed(article(1), article(2, title="A different paper on something else entirely")))
    canvas = Canvas("paper.pdf")
    for line, text in enumerate([TITLE, "1. Methods", ABSTRACT[:59], "Results", "It worked."]):
        canvas.drawString(40, 700 - 30 * line, text)
    canvas.save()
    assert "--force" in cli("attach", "pmid:2", "paper.pdf", status=1).stderr
    cli("attach", "pmid:1", "paper.pdf")
    cli("attach", "pmid:1", "paper.pdf")
    load(pubmed(article(1, revised="2025-01-01")))
    assert [section["heading"] for section in rows(pmid="1")[0].full_text] == ["", "Methods", "Results"]


def test_the_records_export_accounts_for_every_record(database, cli, load):
    papers = (
        article(1, abstract=scripted.ABSTRACT),
        article(2, abstract=""),
        article(3, citation=refers("RetractionIn", 8)),
    )
    load(pubmed(*papers), "--collection", "review", name="pubmed.xml")
    scripted.settle(database)
    table = "pmid,title,abstract\n1,=Same paper,\nx,Bad,\n4,New,Text\n"
    load(table, "--collection", "review", name="embase.csv", status=1)
    load(table, "--collection", "review", name="embase.csv", status=1)
    load(pubmed(article(5)), "--collection", "other")

    found = list(csv.DictReader(StringIO(cli("export", "records", "--collection", "review").stdout)))
    assert [(row["source"], row["outcome"], row["reason"][:11]) for row in found] == [
        ("pubmed.xml", "included", ""),
        ("embase.csv", "duplicate", ""),
        ("pubmed.xml", "removed", "no abstract"),
        ("pubmed.xml", "removed", "retracted"),
        ("embase.csv", "waiting", ""),
        ("embase.csv", "rejected", "'x' is not "),
    ]
    assert (found[1]["duplicate_of"], found[1]["matched_by"], found[1]["title"]) == (
        found[0]["record"],
        "pmid",
        "'=Same paper",
    )
    assert found[3]["notices"] == "retraction pmid:8"
    assert "retraction pmid:8" in cli("why", "pmid:3").stdout
    counts = json.loads(cli("export", "records", "--collection", "review", "--counts").stdout)
    assert counts["identified_by"] == {"pubmed.xml": 3, "embase.csv": 3}
    assert [counts[name] for name in ("duplicates", "rejected", "removed", "screened", "included")] == [1, 1, 2, 2, 1]

    cli("export", "records", "-o", "out.ris")
    again = load(Path("out.ris").read_text())
    assert (again["read"], again["added"]) == (6, 0)


def test_a_file_that_a_second_process_reads_keeps_its_order_its_rejections_and_its_damage(cli, database, monkeypatch):
    monkeypatch.setattr(importing, "LARGE_FILE", 0)
    monkeypatch.setattr(reading_ahead, "BATCH", 250)
    whole = pubmed(*(article(pmid) for pmid in range(1, 601)), "<PubmedArticle><a></PubmedArticle>", article(601))
    Path("cut.xml").write_text(whole[:-200])
    found = json.loads(cli("import", "cut.xml", "--json", status=1).stdout)
    assert [found[name] for name in ("read", "added", "rejected", "unreadable")] == [601, 600, 1, 1]
    assert "record 601" in found["problems"][0] and "ends in the middle" in found["problems"][1]
    with database() as session:
        assert session.scalars(select(Publication.pmid).order_by(Publication.id)).all() == [*map(str, range(1, 601))]
