"""Signs that word processors store as private-use codes, whose meaning depends on the font."""

import re


def _table(codes: bytes, signs: str) -> dict[int, str]:
    return dict(zip(codes, signs, strict=True))


_SYMBOL = (
    {code: chr(code) for code in b" !#%&()*+,./0123456789:;<=>?[]_{|}~"}
    | _table(b"abcdefghiklmnopqrstuwxyzDSW", "αβχδεφγηικλμνοπθρστυωξψζΔΣΩ")
    | _table(b"\x2d\xa2\xa3\xa5\xb0\xb1\xb3\xb4\xb8\xb9\xbb\xd6\xd7", "−′≤∞°±≥×÷≠≈√·")
    | _table(b"\xa8\xab\xac\xad\xae\xaf\xbe\xd2\xd3\xd4\xde\xe2\xe3\xe4", "♦↔←↑→↓—®©™⇒®©™")
)
_WINGDINGS = _table(b" (lnoqu\xa1\xa8\xdf\xe0\xe7\xe8\xfb\xfc\xfd\xfe", " ☎●■□□◆○□←→←→✗✓☒☑")
_WINGDINGS_2 = _table(b" OPRT\xa3", " ✗✓☑☒□")


SUSPECT = re.compile(r"[\uf020-\uf0ff³£´Öüþýû]|(?<!\S)[PRlnu](?!\w\w)")
"""Private-use codes, and the Latin letters that the commonest signs turn into when a font has no map to Unicode."""


def decode(sign: str, font: str) -> str:
    """The sign that is seen on the page. What is left over in these fonts is bullets and ornaments."""
    font = font.rpartition("+")[2].lower().replace(" ", "").replace("-", "")
    if sign < "\uf020" and not (font.startswith("wingdings") or (font.startswith("symbol") and sign in "³£´Ö")):
        return sign
    if "wingdings2" in font:
        table = _WINGDINGS_2
    elif "dings" in font:
        table = _WINGDINGS
    else:
        # Embedded fonts often lose their names, and Symbol has nothing of use where Wingdings has its ticks.
        table = _SYMBOL | {0xFC: "✓"}
    return table.get(ord(sign) & 0xFF, "•")
