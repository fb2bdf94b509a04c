"""A file given to the wrong command is named once, for what it is."""

import zipfile
from io import BytesIO

import pytest


def zipped(*names):
    with zipfile.ZipFile(data := BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "<a/>")
    return data.getvalue()


@pytest.mark.parametrize(
    "command", ["import", "verify", "eval", "vocabulary load", "appraise --report report.md --citations"]
)
@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"%PDF-1.7\n1 0 obj\n", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"{\\rtf1 Smith 2020\\par}", "a word processor's document"),
        (zipped("[Content_Types].xml", "word/document.xml"), "a word processor's document"),
    ],
    ids=["pdf", "png", "rtf", "docx"],
)
def test_a_document_is_not_read_as_text(database, cli, tmp_path, monkeypatch, command, content, kind):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "report.md").write_text("It works.")
    (path := tmp_path / "given").write_bytes(content)
    said = cli(*command.split(), path, status=1).stderr
    assert f"is {kind}" in said and said.count(str(path)) == 1


@pytest.mark.parametrize("command", ["verify", "eval", "batch import"])
def test_an_empty_file_is_no_success(database, cli, tmp_path, command):
    (path := tmp_path / "given").touch()
    assert str(path) in cli(*command.split(), path, status=1).stderr
