"""Users' files as text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+")
_DOCUMENT = re.compile(r"\s*(?:\[|\{\s*\n)")
_ESCAPE = re.compile(r"\\(?:(?P<good>\\|u[dD][89abAB]..\\u[dD][c-fC-F]..)|(?P<nul>u0000)|u[dD][89a-fA-F]..)")


def decode(data: bytes) -> str:
    """Text saved as UTF-8, Windows-1252, or anything that a byte-order mark names."""
    from bs4.dammit import UnicodeDammit  # slow to import

    # It would log an empty file as one that it could not decode.
    return (data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup) or ""


def lines_of(text: str) -> Iterator[str]:
    """Lines with their ends. `splitlines` would also break at the U+2028 and U+0085 that abstracts hold."""
    return (match[0] for match in _LINE.finditer(text))


def parse_json(text: str) -> Any:
    """Without NUL or half of a surrogate pair, which PostgreSQL cannot store."""
    return orjson.loads(_ESCAPE.sub(_storable, text))


def as_json_lines(data: bytes) -> str:
    """JSON Lines as they are, and a JSON array or one indented object with a line for each record."""
    text = decode(data)
    if _DOCUMENT.match(text):
        with suppress(orjson.JSONDecodeError):
            records = parse_json(text)
            return b"\n".join(map(orjson.dumps, records if isinstance(records, list) else [records])).decode()
    return text


def _storable(escape: re.Match[str]) -> str:
    return escape[0] if escape["good"] else "" if escape["nul"] else "\ufffd"
