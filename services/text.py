"""Users' files as text."""

import re
from collections.abc import Iterator
from typing import Any

import orjson

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+")


def decode(data: bytes) -> str:
    """Text saved as UTF-8, Windows-1252, or anything that a byte-order mark names."""
    from bs4.dammit import UnicodeDammit  # slow to import

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def lines_of(text: str) -> Iterator[str]:
    """Lines with their ends. `splitlines` would also break at the U+2028 and U+0085 that abstracts hold."""
    return (match[0] for match in _LINE.finditer(text))


def parse_json(text: str) -> Any:
    """Without NUL, which PostgreSQL cannot store."""
    return orjson.loads(re.sub(r"(\\\\)|\\u0000", r"\1", text) if "\\u0000" in text else text)
