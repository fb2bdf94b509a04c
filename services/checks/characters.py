"""Journals print one character in many shapes. Folding picks one shape and keeps every offset."""

import re

_SHAPES = {
    " ": "\u00a0\u00ad\u202f\u205f\u2060\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200E))),
    "-": "‐‑‒–—―−﹣─━",
    ".": "·∙⋅•‧․",
    "'": "‘’‚′´`",
    '"': "“”„″",
    "≥": "⩾≧",
    "≤": "⩽≦",
    "<": "˂",
    ">": "˃",
    ":": "∶",
    "/": "⁄∕",
    "x": "×",
    "μ": "µ",
    "~": "∼",
    # The one capital whose small letter is two characters long.
    "I": "İ",
}
_PLAIN = {shape: plain for plain, shapes in _SHAPES.items() for shape in shapes} | {"²": "2"}
# The full-width forms of ASCII.
_PLAIN |= {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}
# A raised 2 is folded only in a unit such as m²: after a digit it is a power.
_SHAPE = re.compile(f"[{''.join(_PLAIN)}](?<![^m]²)")


def fold(text: str) -> str:
    """The same text, of the same length, with look-alike characters in their plain shape."""
    return text if text.isascii() else _SHAPE.sub(lambda match: _PLAIN[match[0]], text)
