"""Reduces a term to a key that its spelling variants share and its look-alikes do not."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, get_args

Kind = Literal["drug", "adverse_event", "disease", "endpoint"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_SYMBOLS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("®™\u00ad\u200b") | {"’": "'"})
_READ_AS = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "λ": "lambda", "+": "and"}
_SPELT_OUT = str.maketrans({sign: f" {word} " for sign, word in _READ_AS.items()})
# "HER2+" and "HER2-" differ by nothing but their sign.
_SIGN = re.compile(r"(\+)(?<=\w.)(?![a-z])|-(?<=\w.)(?=$|[ ,/)])")
_NON = re.compile(r"\bnon[ -]")
_WORD = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|[<>≤≥]")
_BRITISH = {"ae": "e", "oe": "e", "our": "or", "leuc": "leuk", "sulph": "sulf", "alfa": "alpha", "isation": "ization"}
_BRITISH_PART = re.compile("|".join(_BRITISH))

_FILLER = {"of", "the", "in"}
_UP = {"increase", "increased", "elevated", "elevation", "raised", "rise", "high"}
_DOWN = {"decrease", "decreased", "reduced", "reduction", "decline", "lowered", "low"}
_DIRECTION = dict.fromkeys(_UP, "increased") | dict.fromkeys(_DOWN, "decreased")
_MEASURED_IN = {"blood", "serum", "level", "count", "concentration"}
_STATISTIC = {"rate", "median", "mean"}

_SALT = re.compile(
    r"(?:di|tri|mono|hemi|hepta|sesqui|penta)?"
    r"(?:hydrochloride|hcl|hydrobromide|mes[iy]late|tos[iy]late|bes[iy]late|cams[iy]late|maleate|malate|tartrate|citrate"
    r"|sulfate|phosphate|acetate|succinate|fumarate|lactate|sodium|potassium|calcium|hydrate|anhydrous)"
)
# Here the acid is half of the drug, not its salt: gallium nitrate is not gallium citrate.
_NO_BASE = re.compile(r"\w+ium|zinc|ferr\w+|iron|copper|silver|\w+yl|s|l")


def tidy(text: str) -> str:
    """The term as a question shows it: one case, plain dashes, single spaces."""
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_SYMBOLS))
    return " ".join(plain.casefold().replace("&", " and ").split())


def words(text: str) -> list[str]:
    """The term's words in American spelling, with "non" joined to the word that it negates."""
    plain = tidy(text)
    if not plain.isascii():
        plain = "".join(char for char in unicodedata.normalize("NFD", plain) if not unicodedata.combining(char))
    plain = _SIGN.sub(lambda sign: " positive " if sign[1] else " negative ", plain.replace("'s ", " "))
    plain = _NON.sub("non", plain).translate(_SPELT_OUT)
    return [_american(word) for word in _WORD.findall(plain)]


@lru_cache(maxsize=20_000)
def key_words(kind: Kind, text: str) -> tuple[str, ...]:
    """The words that carry the term's meaning."""
    found = words(text)
    if kind == "drug":
        return _without_salt(found)
    found = [_singular(word) for word in found if word not in _FILLER]
    if kind == "adverse_event" and _DIRECTION.keys() & found:
        return tuple(_DIRECTION.get(word, word) for word in found if word not in _MEASURED_IN)
    return tuple(word for word in found if kind != "endpoint" or word not in _STATISTIC)


def term_key(kind: Kind, text: str) -> str:
    """Drugs ignore spacing (MK-3475, MK3475); the other kinds ignore word order (ALT increased, increased ALT)."""
    found = key_words(kind, text)
    return "".join(found) if kind == "drug" else " ".join(sorted(found))


def stems(kind: Kind, text: str) -> list[str]:
    """The ends of each word. A misspelt word usually keeps one of them, so they find a term's neighbours."""
    found = key_words(kind, text)
    return sorted({word[:4] for word in found if len(word) > 2} | {word[-7:] for word in found if len(word) > 7})


@lru_cache(maxsize=20_000)
def _american(word: str) -> str:
    # Short words are left alone, or the abbreviations SAE and SE would be one.
    return _BRITISH_PART.sub(lambda part: _BRITISH[part[0]], word) if len(word) > 5 or word == "alfa" else word


@lru_cache(maxsize=20_000)
def _singular(word: str) -> str:
    if len(word) < 5 or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith("shes") else word.removesuffix("s")


def _without_salt(found: list[str]) -> tuple[str, ...]:
    end = len(found)
    while end > 1 and _SALT.fullmatch(found[end - 1]):
        end -= 1
    return tuple(found if end and _NO_BASE.fullmatch(found[end - 1]) else found[:end])
