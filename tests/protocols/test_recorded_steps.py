"""Each model step, on the invented protocol or the invented scan, against its cassette."""

import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from models.protocol import Protocol
from pipeline.runner.batch_files import import_answers
from pipeline.settings import Settings
from services.protocols.dossier import Dossier
from services.protocols.golden.golden_set import GoldenRule
from services.protocols.intake import add_protocol, set_golden_set
from services.workflow.configure import use
from tests.protocols.drawing import marked
from tests.protocols.invented import GOLDEN, SCANNED, write_protocol, write_scan

pytestmark = pytest.mark.vcr


@pytest.fixture
def recorded_answers():
    return Path(__file__).with_name("answers.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.fixture
def vcr_config(vcr_config):
    """A typeset page is drawn with the machine's fonts, so the sample's questions are known by their text alone."""

    def reduce(request):
        if isinstance(request.body, bytes) and b'"check_rule_sample"' in request.body and b"image_url" in request.body:
            body = json.loads(request.body)
            body["messages"][1]["content"] = body["messages"][1]["content"][0]["text"]
            request.body = json.dumps(body)
        return vcr_config["before_record_request"](request)

    return vcr_config | {"before_record_request": reduce}


@pytest.fixture
def run(database, cli, cassette_model, recorded_answers):
    """Runs one step after the recorded answers of the steps before it, and returns what is then known."""

    def run(step, write=write_protocol):
        use(database, step)
        with database.begin() as session:
            protocol = add_protocol(session, write())
            protocol.confidential, number = False, protocol.id
            if "compar" in step:
                set_golden_set(session, number, [GoldenRule(id=id, category=c, text=text) for id, c, text in GOLDEN])
        cli("run", "read_protocol")
        if write is write_protocol:
            cli("run", "read_protocol_pages")
            cli("run", "read_protocol_crops")
        steps = [json.loads(line)["custom_id"].partition("-")[0] for line in recorded_answers]
        import_answers(database, Settings(), recorded_answers[: steps.index(step)])
        assert json.loads(cli("run", step, "--json").stdout)["calls"]
        with database() as session:
            return Dossier(session, session.get_one(Protocol, number))

    return run


def texts(dossier, category):
    assert not dossier.assembly.withheld[category]
    return {rule.id: rule.text for rule in dossier.assembly.of(category)}


def test_read_protocol_pages(run):
    dossier = run("read_protocol_pages", write_scan)

    (table,) = dossier.schedule.tables
    assert marked(table) == {name: [f"V{week} | {week} | ±2" for week in weeks] for name, weeks in SCANNED.items()}
    assert [(each.first.window, each.later.window) for each in table.conflicts] == [
        ("Window (days): ±2", "Window (days): ±4")
    ]
    assert not dossier.unread_pages


def test_read_protocol_crops(run):
    dossier = run("read_protocol_crops", write_scan)

    readings = dossier.data["crop_readings"]
    assert [(each["page"], each["view"]) for each in readings] == [(1, "left"), (1, "right"), (2, "left"), (2, "right")]
    assert readings[2]["reading"]["rows"] == [{"row": 1, "filled": ["V3", "V5"]}, {"row": 2, "filled": ["V2"]}]
    assert not dossier.disagreements
    assert {rule.verdict for rule in dossier.assembly.rules if rule.kind == "procedure"} == {"read from a picture"}


def test_map_protocol_sections(run):
    dossier = run("map_protocol_sections")

    identity = dossier.data["manifest"]["protocol"]
    assert [identity[name] for name in ("protocol_number", "version", "date")] == [
        "ZX-204",
        "version 3",
        "14 March 2026",
    ]
    assert {section.cited_as: section.categories for section in dossier.sections if section.categories} == {
        "Section 2": ["END"],
        "Section 3.1": ["ELIG"],
        "Section 3.2": ["ELIG"],
        "Section 4": ["SOA"],
        "Section 5": ["SOA"],
        "Section 6": ["SAF"],
        "Section 7": ["OPS"],
        "Section 8": ["END"],
    }


def test_extract_soa_rules(run):
    dossier = run("extract_soa_rules")

    rules = texts(dossier, "SOA")
    assert [id for id, text in rules.items() if "triplicate" in text] == ["SOA-C1D1-005"]
    assert "sodium, potassium, creatinine, ALT and bilirubin" in rules["SOA-EOT-005"]
    assert sum("5 minutes of rest in the supine position" in text for text in rules.values()) == 5
    assert rules["SOA-ALL-001"].startswith("All visits- Verify") and "3 attempts" in rules["SOA-ALL-001"]
    assert {each.citation.section for each in dossier.assembly.details} == {"Section 4", "Section 5"}


def test_extract_eligibility_rules(run):
    dossier = run("extract_eligibility_rules")

    rules = texts(dossier, "ELIG")
    assert [(rule.criterion.kind, rule.criterion.number) for rule in dossier.assembly.of("ELIG")] == [
        *(("inclusion", number) for number in "1233"),
        *(("exclusion", number) for number in "12"),
    ]
    assert "1.5 × 10⁹/L" in rules["ELIG-INC-003"]
    assert rules["ELIG-EXC-001"].endswith("by checking medication logs and visit timestamps.")
    assert "QTcF > 470 ms" in rules["ELIG-EXC-002"] and "pacemaker" in rules["ELIG-EXC-002"]


def test_extract_safety_rules(run):
    dossier = run("extract_safety_rules")

    reporting, hold, restart = texts(dossier, "SAF").values()
    assert "24 hours" in reporting and "loperamide 4 mg" in hold and "100 mg" in restart
    assert str(dossier.assembly.of("SAF")[0].citation).startswith('Section 6, Page 4 (PDF page 5): "The investigator')


def test_extract_endpoint_rules(run):
    primary, secondary, analysis_set, size = texts(run("extract_endpoint_rules"), "END").values()

    assert "RECIST 1.1" in primary and "progression-free survival" in secondary
    assert "modified intent-to-treat" in analysis_set and "one-sided alpha of 0.05" in size


def test_extract_operations_rules(run):
    dose, storage, records = texts(run("extract_operations_rules"), "OPS").values()

    assert "150 mg" in dose and "2 to 8 °C" in storage and "25 years" in records


def test_check_rule_sample(run, cli):
    sample = run("check_rule_sample").data["rule_sample"]

    assert len({each["kri_id"] for each in sample}) == 20
    assert not any(each["fault"] for each in sample)

    result = cli("protocol", "extract", "--pdf", "protocol.pdf", "--out", "out")

    assert "Criteria: 3 inclusion, 2 exclusion." in result.stdout and "0 calls" in result.stdout
    workbook = load_workbook("out/Extracted_KRIs.xlsx")
    checks = {sheet.title: [row[-1] for row in list(sheet.values)[1:] if row[0] != "NOTE"] for sheet in workbook}
    counts = {"SOA": 38, "ELIGIBILITY": 6, "SAF&TOX": 3, "END&STAT": 4, "OPE&COM": 3}
    assert checks == {name: ["verified"] * count for name, count in counts.items()}

    again = cli("protocol", "extract", "--pdf", "protocol.pdf", "--out", "out", "--golden", "out/Extracted_KRIs.xlsx")

    assert "Against the golden set: 100.0, PASS." in again.stdout and "0 calls" in again.stdout


def test_compare_with_golden_set(run):
    matches = run("compare_with_golden_set").golden_matches

    assert {GOLDEN[match.golden][0]: (match.verdict, *match.extracted) for match in matches} == {
        "SOA-1": ("EQUIVALENT", "SOA-C1D8-001"),
        "SOA-2": ("SUPERSET", "SOA-C1D1-004"),
        "ELIG-1": ("EQUIVALENT", "ELIG-INC-003", "ELIG-INC-004"),
        "ELIG-2": ("SUBSET", "ELIG-INC-001"),
        "SAF-1": ("DIVERGENT", "SAF-001"),
        "SAF-2": ("MISSING",),
        "OPS-1": ("MISSING",),
    }


def test_verify_comparison(run):
    heard = {GOLDEN[each["golden"]][0]: each for each in run("verify_comparison").data["golden_hearings"]}

    assert (heard["SAF-2"]["verdict"], heard["SAF-2"]["extracted"]) == ("EQUIVALENT", ["OPS-003"])
    assert (heard["SAF-1"]["verdict"], heard["SAF-1"]["protocol_supports"]) == ("DIVERGENT", "extracted")
    assert "within 24 hours" in heard["SAF-1"]["evidence"]["quote"]
