"""Hashes that stay the same across processes and releases, because they are stored."""

from hashlib import sha256

import orjson


def digest(*parts: object, length: int = 20) -> str:
    """Hex digits for any JSON values."""
    return sha256(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)).hexdigest()[:length]


def fingerprint(*parts: object) -> int:
    """The same as an integer that fits a bigint column."""
    return int(digest(*parts, length=15), 16)
