"""`pipeline protocol extract` with no model, and with one that misbehaves."""

import json
from pathlib import Path

from openpyxl import load_workbook
from reportlab.platypus import PageBreak

from pipeline.testing.answers import emptiest
from pipeline.testing.stand_in import error
from tests.protocols.drawing import BODY, HEADER, grid, heading, picture, text, write_pdf
from tests.protocols.invented import write_protocol

EXTRACT = ("protocol", "extract", "--pdf", "protocol.pdf", "--out", "out")


def written(name):
    return json.loads(Path("out", name).read_text())


def sheet(name, workbook="Extracted_KRIs.xlsx"):
    return list(load_workbook(Path("out", workbook))[name].values)


def test_with_no_model_the_grids_rules_are_written_and_the_rest_is_called_unread(cli, database_url):
    schedule = [heading("Schedule of Activities"), grid([*HEADER, *BODY, ["=2+2", "X", "", "", "", ""]])]
    write_pdf(*schedule, PageBreak(), picture(), PageBreak(), heading("Summary of Changes"), *schedule)

    result = cli(*EXTRACT, status=1)

    assert "no model is set up" in result.stderr
    assert "Cells with a rule: 13 of 13." in result.stdout
    assert "(PDF page 3) is a reprint" in result.stdout
    assert sheet("SOA")[1][1:3] == ("Unread pages", "No rule comes from PDF page 2: pictures that no model has read.")
    assert [row[1] for row in sheet("SAF&TOX")[1:]] == ["Unread pages", "Protocol", "Not read"]
    assert (written("raw_SAF.json")["complete"], written("gaps_report.json")["criteria"]) == (False, None)
    assert ",'=2+2,X," in Path("out/soa_table.csv").read_text()

    cli(*EXTRACT, status=1)
    assert [path.name for path in Path("out").glob("*.xlsx")] == ["Extracted_KRIs.xlsx"]

    edited = load_workbook("out/Extracted_KRIs.xlsx")
    edited["SOA"]["H1"] = "Seen on site"
    edited.save("out/Extracted_KRIs.xlsx")
    assert "Extracted_KRIs.xlsx is edited or in use, and was kept" in cli(*EXTRACT, status=1).stdout
    assert sheet("SOA")[0][-1] == "Seen on site"
    assert sheet("SOA", "Extracted_KRIs_2.xlsx")[0][-1] == "Check"


def test_a_pdf_that_is_no_protocol_is_refused_before_anything_is_stored(cli):
    write_pdf(text("A recipe for bread."))

    assert "no schedule of activities and no eligibility criteria" in cli(*EXTRACT, status=1).stderr
    assert not Path("out").exists()


def test_a_remote_model_needs_consent(cli, database_url, stand_in, monkeypatch):
    monkeypatch.setattr("pipeline.cli.working.is_loopback", lambda host: False)
    write_protocol()

    assert "Pass --allow-remote" in cli(*EXTRACT, status=1).stderr
    assert "No model was called" in cli(*EXTRACT, "--dry-run").stdout
    assert not stand_in.asked


def careless(asked):
    def draft(name, rule, quote):
        return {"name": name, "rule": rule, "why": "It matters.", "washout": False, "quote": quote, "page": 5}

    if asked.step == "map_protocol_sections":
        answer = emptiest(asked) | {"saf": [9], "ops": [10], "none": list(range(1, 13))}
        return answer | {"protocol": answer["protocol"] | {"version": "version 3", "date": "1 May 1999"}}
    if asked.step == "extract_safety_rules":
        rules = [
            draft("Sound", "Verify that it is reported within 24 hours.", "within 24 hours of learning of it"),
            draft("Wrong dose", "Verify that loperamide 8 mg is given.", "hold zelotinib and give loperamide"),
            draft("Made up", "Verify that a pharmacist is told.", "tell the pharmacist at once"),
        ]
        return {"rules": rules}
    if asked.step == "check_rule_sample":
        count = asked.text.count("\nCited: ")
        return {"judgements": [{"rule": number, "fault": "Not so."} for number in range(1, count + 1)]}
    return error(400, "invalid_prompt", "Refused.") if asked.step == "extract_operations_rules" else emptiest(asked)


def test_bad_drafts_are_withheld_and_a_failed_category_is_never_called_empty(cli, database_url, stand_in):
    stand_in.answer = careless
    write_protocol()

    result = cli(*EXTRACT, status=1)

    safety = written("raw_SAF.json")
    assert [rule["kri_name"] for rule in safety["kris"]] == ["Sound"]
    assert [draft["name"] for draft in safety["withheld"]] == ["Wrong dose", "Made up"]
    assert [asked.turn for asked in stand_in.asked if asked.step == "extract_safety_rules"] == [0, 1]
    assert [row[1] for row in sheet("SAF&TOX")[1:]] == ["Protocol", "Withheld", "Withheld", "Low accuracy", "Sound"]
    assert "version 3, no date printed" in result.stdout
    assert "extract_operations_rules failed" in sheet("OPE&COM")[2][2]
    assert sum(rule["verdict"] == "flagged" for rule in written("extracted_kris.json")["kris"]) == 20

    stand_in.asked.clear()
    stand_in.answer = emptiest
    cli("retry", "protocols")
    cli(*EXTRACT)

    assert [asked.step for asked in stand_in.asked] == ["extract_operations_rules"]
