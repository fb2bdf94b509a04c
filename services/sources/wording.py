"""Compare titles, names and abstracts by their words, whatever a database did to accents, signs and spelling."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_GREEK = {code: f" {unicodedata.name(chr(code)).split()[-1].lower()} " for code in range(ord("α"), ord("ω") + 1)}
_LETTERS = _GREEK | str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "·": ".", "−": "-"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_TERM = re.compile(r"(?<![\w%)])-(?=\d)|\d+(?:[.,]\d+)*|[^\W\d_]+|[<>≤≥%]")
_COPYRIGHT = re.compile(r"(?:©|\bCopyright\b|\(c\) ?(?=\d{4})|\(PsycINFO Database)(?s:.{0,700})\Z")
_CUT_MARK = re.compile(r"\(?abstract truncated[^)]*\)?\W*\Z")
_BRITISH = (("our", "or"), ("ae", "e"), ("oe", "e"), ("z", "s"), ("tre", "ter"))


def plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_LETTERS)


def title_words(title: str) -> list[str]:
    text = plain(title)
    for british, american in _BRITISH:
        text = text.replace(british, american)
    return _WORD.findall(text)


@lru_cache(maxsize=256)
def terms(text: str) -> tuple[str, ...]:
    """An abstract's words, numbers and comparison signs, without a copyright line at its end."""
    return tuple(_TERM.findall(_CUT_MARK.sub("", plain(_COPYRIGHT.sub("", text) or text))))


def is_within(part: Sequence[str], whole: Sequence[str]) -> bool:
    """Whether `part` is `whole` with words left out. Its last word may have been cut in the middle."""
    if not part:
        return True
    remaining = iter(whole)
    last = part[-1]
    return all(word in remaining for word in part[:-1]) and any(
        word == last or (word.startswith(last) and last.isalpha()) for word in remaining
    )


def surnames(author: str) -> set[str]:
    """The words of a name that are not initials. Which is the family name varies by database."""
    words = _WORD.findall(author)
    named = [word for word in words[1:] if len(word) > 3 or not word.isupper()]
    return {plain(word).replace("ue", "u").replace("oe", "o").replace("ae", "a") for word in words[:1] + named}
