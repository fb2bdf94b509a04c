import csv
import io
import json
from pathlib import Path

from openpyxl import load_workbook
from sqlalchemy import text

from services.checks.facts import PublicationFacts
from services.checks.publication import check_publication
from services.exports.wording import figures_of, what_of, who_of
from tests.reviewing import correct
from tests.scripted import ABSTRACT, OS, arm, pfs, results, settle


def test_exports_hold_what_can_be_relied_on_and_count_the_rest(database, add_publication, cli):
    add_publication(abstract=ABSTRACT, title="=HYPERLINK(1)", pmid="1")
    add_publication(abstract=ABSTRACT, title="Retracted", pmid="2", retracted=True)
    arms = {"arms": [arm("alfamab", "experimental", 61, 55), arm("placebo", "control", 59)]}
    settle(database, extract_interventions=arms, classify_publications=results(results=[pfs(median=9.6), OS]))

    exported = cli("export", "evidence")
    table = list(csv.DictReader(io.StringIO(exported.stdout)))
    assert [(row["kind"], row["value"] or row["percent"]) for row in table] == [
        ("measurement", "5.1"),
        ("comparison", "0.62"),
        ("measurement", "not_reached"),
        ("adverse_event", "10"),
    ]
    assert (table[1]["title"], table[1]["p_op"], table[1]["interventions"]) == ("'=HYPERLINK(1)", "=", "alfamab")
    assert [(row["arm_kind"], row["arm_n"]) for row in table[:2]] == [("control", "59"), ("experimental", "61")]
    assert "Flagged facts left out: 1" in exported.stderr and "Retracted facts left out: 5" in exported.stderr
    assert cli("export", "evidence", "--include-flagged", "--include-retracted").stdout.count("\n") == 1 + 10

    cli("export", "evidence", "-o", "facts.jsonl")
    (publication,) = map(json.loads, Path("facts.jsonl").read_text(encoding="utf-8").splitlines())
    assert (publication["id"], publication["design"]["participants"]) == ("pmid:1", 120)
    assert "subgroup" not in publication["measurements"][0] and "dose" not in publication["arms"][0]["interventions"][0]
    report = check_publication(PublicationFacts.model_validate(publication))
    assert [check.verdict for check in report.facts] == ["verified"] * 4 and not report.design

    facts = [*publication["measurements"], *publication["comparisons"], *publication["adverse_events"]]
    assert [(what_of(fact), who_of(fact), figures_of(fact)) for fact in facts] == [
        ("median PFS", "placebo", "5.1 months"),
        ("median OS", "alfamab, BRCA mutation", "not reached"),
        ("PFS", "alfamab vs placebo", "HR 0.62 (95% CI 0.41 to 0.93), p=0.02"),
        ("rash, grade 3-4", "alfamab", "10% (6)"),
    ]


def test_a_file_name_that_shows_no_format_is_refused(cli):
    assert "--format" in cli("export", "evidence", "-o", "evidence.txt", status=2).stderr
    assert not list(Path().glob("*evidence*"))


def test_text_that_begins_like_a_formula_stays_text(database, add_publication, cli, monkeypatch):
    id = add_publication(abstract=ABSTRACT, title='=1+1, "quoted"\nand broken')
    settle(database)
    correct(database, id, "5.1", insist=True, arm="@arm", unit="+months", variant="-1+1", value="-5.1")
    typed = {"title": '=1+1, "quoted"\nand broken', "arm": "@arm", "unit": "+months", "variant": "-1+1"}

    row = next(row for row in csv.DictReader(io.StringIO(cli("export", "evidence").stdout)) if row["reviewed_by"])
    assert {name: row[name] for name in typed} == {name: f"'{text}" for name, text in typed.items()}
    assert row["value"] == "-5.1"

    cli("export", "evidence", "--search", "=alfamab", "-o", "evidence.xlsx")
    workbook = load_workbook("evidence.xlsx")
    headings, *table = workbook["Evidence"].rows
    row = {heading.value.lower(): cell.value for heading, cell in zip(headings, table[0], strict=True)}
    assert len(table) == 5 and (typed | {"value": -5.1, "verdict": "corrected"}).items() <= row.items()
    assert not [cell for sheet in workbook for cells in sheet.rows for cell in cells if cell.data_type == "f"]
    assert ("Filter: search", "=alfamab") in workbook["About"].values

    monkeypatch.setattr("services.exports.evidence.MOST_IN_WORKBOOK", 4)
    assert "choose CSV" in cli("export", "evidence", "-o", "evidence.xlsx", status=1).stderr
    assert load_workbook("evidence.xlsx")["Evidence"].max_row == 6


def test_the_manual_names_every_column_of_the_view(database):
    manual = (Path(__file__).parents[2] / "docs/reviewing.md").read_text(encoding="utf-8")
    with database() as session:
        columns = session.execute(text("SELECT * FROM evidence")).keys()
    assert [column for column in columns if f"`{column}`" not in manual] == []
