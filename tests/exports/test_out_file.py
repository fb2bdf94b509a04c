import json
import os

import pytest

from services.errors import PipelineError

KINDS = ("evidence", "records", "pico", "counterfactual")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("format_", ["csv", "xlsx", "json", "jsonl"])
def test_an_empty_export_makes_its_file_and_folder(database, cli, tmp_path, kind, format_):
    cli("export", kind, "--format", format_, "-o", tmp_path / "new" / "out")
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["out"]


@pytest.mark.parametrize("fault", [PipelineError("Lost the database."), KeyboardInterrupt()])
def test_an_export_that_stops_midway_leaves_the_earlier_file(database, cli, tmp_path, monkeypatch, fault):
    def chunks(export, format_):
        yield b"publication,title\n"
        raise fault

    monkeypatch.setattr("services.exports.evidence.EvidenceExport.chunks", chunks)
    (tmp_path / "out").mkdir()
    (path := tmp_path / "out" / "evidence.csv").write_text("earlier")
    cli("export", "evidence", "-o", path, status=1)
    assert path.read_text() == "earlier" and list(path.parent.iterdir()) == [path]


def test_a_replaced_file_keeps_its_mode_and_its_links(database, cli, tmp_path):
    (path := tmp_path / "counts.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(path)
    cli("export", "records", "--counts", "-o", link)
    assert json.loads(path.read_text())["identified"] == 0 and path.stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to_and_not_replaced(database, cli, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        cli("export", "evidence", "-o", pipe)
        assert reader.read().startswith(b"publication,") and pipe.is_fifo()


def test_a_place_or_name_that_cannot_serve_is_refused(database, cli, tmp_path):
    (tmp_path / "file").touch()
    assert "is a directory" in cli("export", "evidence", "-o", tmp_path, status=2).stderr
    assert "Choose another -o" in cli("export", "evidence", "-o", tmp_path / "file" / "a.csv", status=1).stderr
    assert "Excel" in cli("export", "pico", "--format", "csv", "-o", tmp_path / "a.xlsx", status=2).stderr
    assert "--report" in cli("appraise", tmp_path / "file", status=2).stderr


@pytest.mark.parametrize("indent", [None, 2])
def test_verify_reads_a_json_export_as_it_reads_json_lines(cli, indent):
    paper = {
        "abstract": "Median OS was 9 months.",
        "measurements": [{"endpoint": "OS", "value": 9, "quote": "9 months"}],
    }
    line = cli("verify", "-", input=json.dumps(paper)).stdout
    assert '"verified"' in line and cli("verify", "-", input=json.dumps(paper, indent=indent)).stdout == line
    assert cli("verify", "-", input=json.dumps([paper, paper], indent=indent).encode("utf-16")).stdout == line * 2


@pytest.mark.parametrize("format_", ["csv", "xlsx", "ris", "json", "jsonl"])
def test_exported_records_can_be_imported_again(database, cli, tmp_path, format_):
    cli("import", "-", input=json.dumps({"pmid": "7", "title": "An invented trial", "abstract": "It worked."}))
    cli("export", "records", "-o", path := tmp_path / f"records.{format_}")
    counts = json.loads(cli("import", path, "--json").stdout)
    assert (counts["read"], counts["added"], counts["rejected"]) == (1, 0, 0)
