import json
import subprocess
import sys
from pathlib import Path

import pytest

TEXT = "Median PFS was 9·5 months, and the response rate was 30%."
FACT = {"endpoint": "PFS", "value": 9.5, "unit": "months", "quote": "was 9.5 months", "assessor": "unknown key"}


def line(id, **fact):
    return json.dumps({"id": id, "abstract": TEXT, "measurements": [FACT | fact]}, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_prints_a_line_for_each_fact(cli, encoding):
    Path("facts.jsonl").write_text(f"{line('pmid:1')}\r\n\r\n{line('pmid:2', value=9)}", encoding=encoding)
    result = cli("verify", "facts.jsonl")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["id"], first["kind"], first["index"]) == ("pmid:1", "measurements", 0)
    assert (first["verdict"], TEXT[first["start"] : first["end"]]) == ("verified", "was 9·5 months")
    assert (second["id"], second["verdict"]) == ("pmid:2", "flagged")
    assert 'pmid:1: No fact covers "30%"' in result.stderr


def test_names_a_malformed_line_and_checks_the_rest(cli):
    lines = ["{broken", line("pmid:1", value="many"), '{"id": "pmid:2"}', line("pmid:3")]
    result = cli("verify", "-", input="\n".join(lines), status=1)
    assert [json.loads(row)["id"] for row in result.stdout.splitlines()] == ["pmid:3"]
    for message in ("line 1: not a JSON object", "line 2: measurements.0.value", "line 3: abstract: Field required"):
        assert message in result.stderr


def test_takes_nulls_and_numbers_where_other_tools_write_them(cli):
    record = {"id": 7, "abstract": TEXT, "design": {"phase": 3}, "arms": None, "measurements": [FACT | {"arm": None}]}
    row = json.loads(cli("verify", "-", input=json.dumps(record)).stdout)
    assert (row["id"], row["verdict"]) == ("7", "verified")


def test_an_endless_quote_is_flagged_unread(cli):
    record = {"abstract": TEXT * 100, "measurements": [FACT | {"quote": TEXT * 100}]}
    assert "over 5,000 characters" in cli("verify", "-", input=json.dumps(record)).stdout


def test_a_large_file_keeps_its_order_and_needs_no_database():
    Path("facts.jsonl").write_text("\n".join(line(f"pmid:{n}") for n in range(300)), encoding="utf-8")
    command = [sys.executable, "-X", "importtime", Path(sys.executable).with_name("pipeline"), "verify", "facts.jsonl"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert [json.loads(row)["id"] for row in result.stdout.splitlines()] == [f"pmid:{n}" for n in range(300)]
    assert "sqlalchemy" not in result.stderr and "openai" not in result.stderr
