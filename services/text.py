"""Users' files as text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson

from services.errors import PipelineError

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+")
WORKBOOK, ARCHIVE = "a workbook", "an archive"
# An office file is a zip whose first member is one of its own parts.
_OFFICE = rb"PK\x03\x04.{26}(?=\[Content_Types|_rels/|docProps/|word/|xl/|mimetype).{0,8000}"
_OTHER_FILES = {
    "a PDF": rb"%PDF",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*",
    "a word processor's document": rb"\{\\rtf|" + _OFFICE + rb"(?:word/document\.xml|opendocument\.text)",
    WORKBOOK: rb"\xd0\xcf\x11\xe0|" + _OFFICE + rb"(?:xl/work|opendocument\.spreadsheet)",
    ARCHIVE: rb"PK\x03\x04|\x1f\x8b",
}
_DOCUMENT = re.compile(r"\s*(?:\[|\{\s*\n)")
_ESCAPE = re.compile(r"\\(?:(?P<good>\\|u[dD][89abAB]..\\u[dD][c-fC-F]..)|(?P<nul>u0000)|u[dD][89a-fA-F]..)")


def decode(data: bytes) -> str:
    """Text saved as UTF-8, Windows-1252, or anything that a byte-order mark names."""
    from bs4.dammit import UnicodeDammit  # slow to import

    # It would log an empty file as one that it could not decode.
    return (data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup) or ""


def other_than_text(data: bytes) -> str | None:
    """What a file is, if it was given by mistake: `decode` makes some text of anything."""
    return next((kind for kind, start in _OTHER_FILES.items() if re.match(start, data, re.DOTALL)), None)


def lines_of(text: str) -> Iterator[str]:
    """Lines with their ends. `splitlines` would also break at the U+2028 and U+0085 that abstracts hold."""
    return (match[0] for match in _LINE.finditer(text))


def parse_json(text: str) -> Any:
    """Without NUL or half of a surrogate pair, which PostgreSQL cannot store."""
    return orjson.loads(_ESCAPE.sub(_storable, text))


def as_json_lines(data: bytes, name: str) -> bytes:
    """JSON Lines as they are, and a JSON array or one indented object with a line for each record."""
    remedy = "It needs JSON Lines, one publication a line, as `pipeline export evidence --format jsonl` writes."
    if kind := other_than_text(data):
        raise PipelineError(f"{name} is {kind}. {remedy}")
    text = decode(data)
    if _DOCUMENT.match(text):
        with suppress(orjson.JSONDecodeError):
            records = parse_json(text)
            return b"\n".join(map(orjson.dumps, records if isinstance(records, list) else [records]))
    if not any(line.lstrip().startswith("{") for line in lines_of(text)):
        raise PipelineError(f"{name} holds no JSON. {remedy}")
    return text.encode()


def _storable(escape: re.Match[str]) -> str:
    return escape[0] if escape["good"] else "" if escape["nul"] else "\ufffd"
