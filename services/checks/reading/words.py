"""Words reduced to stems, so that a name matches however it is spelled, inflected or ordered."""

import re
from functools import lru_cache

from services.checks.numbers import WORDS

_WORD = re.compile(
    r"""[ ,;:()%=]*+(?:(
        [bdehijkq-xz][a-z]*+(?=[ ,;:)])  # the usual word, read quickly
      | (?=[acfglmopyACFGLMOPY])(?ai:
            (?:arm|group|cohort|part)s?\ (?:\d|i{1,3}|i?v|[b-h])\b(?![.,]\d|\ ?%|\ (?:patients|of\b))
          | (?:or|and)\ (?:more|higher|greater|older|above|worse|over|less|lower|fewer|younger|below)\b
            (?!\ than)
          | (?:more|greater|higher|older|less|fewer|lower|younger)\ than(?=\ \d) | at\ least )
      | [Nn]on(?=[a-z]{4}) | (?:[Pp]re-|[Pp]ost-|[Aa]nti-)?[^\W\d_]+(?:-?\d+(?![.,]?\d|%)[^\W\d_]*)*
      | \d*\.?\d+ | [<>≤≥]
      | (?<=[A-Z\d])(?:\+|-(?!\ and|\ or|,))(?![\w(]|\ [\d+]) )|.|\Z)""",
    re.VERBOSE,
)
# The later codes of "arms I, II and III".
_LISTED_GROUPS = re.compile(r"(?:rm|oup|ort)s (?:\d|[IV]+)((?:(?:,? (?:and|or) |, )(?:\d|[IV]+)\b(?![.,]\d| ?%))+)")
_GROUP_NAME = re.compile(r"(?:arm|group|cohort|part)s? (\w+)")
_ABOVE = re.compile(r"[>≥]|at least|.*\b(?:more|higher|greater|older|above|worse|over)\b.*")
_ENDING = re.compile(r"(?<=...)(?:ations?|ions?|ings?|ies|ed|es|is|(?<![su])s|e|y)$")
_SPELLING = re.compile(r"[ao](?=e)|(?<=o)u(?=r)|-")

# Words that carry no name, though they may stand inside one.
FILLERS = frozenset(
    """a an the and or of in on at to for by with who whom that which those these their was were is are had has
    have been patient patients pts participants subjects women men people individuals children adults cases
    group groups arm arms cohort cohorts subgroup subgroups subset population populations alone only
    plus among received receiving receive given treated assigned allocated randomized randomised randomly
    monotherapy regimen regimens rate rates median mean respectively""".split()  # noqa: SIM905
)
_SYNONYMS = {
    "without": "no", "non": "no", "not": "no", "+": "positiv", "-": "negativ", "died": "death", "dead": "death",
    "mortality": "death", "fatal": "death", "mutant": "mut", "elevated": "increas", "elevation": "increas",
    "elevations": "increas", "reduced": "decreas", "aged": "age", "wt": "wild", "combined": "combin",
    "withdrew": "withdrawal", "ae": "event", "aes": "event", "sae": "serious", "saes": "serious",
}  # fmt: skip


# A stem, its start and its end.
Word = tuple[str, int, int]


def read_words(cased: str) -> list[Word]:
    """All but the fillers, which include the "A" that opens a sentence."""
    found = _WORD.finditer(cased, 2 if cased.startswith("A ") else 0)
    words = [(word, match.start(1), match.end()) for match in found if (word := stem(match[1]))]
    if "rms " in cased or "oups " in cased or "orts " in cased:
        for listing in _LISTED_GROUPS.finditer(cased):
            first, last = listing.span(1)
            words = [(f"#{w.lstrip('#')}" if first <= at < last else w, at, end) for w, at, end in words]
    return words


@lru_cache(maxsize=4096)
def stems(name: str) -> frozenset[str]:
    return frozenset(filter(None, map(stem, _WORD.findall(name))))


@lru_cache(maxsize=20_000)
def stem(word: str | None) -> str:
    """Letters and numbers that name a group ("arm B", "cohort 2") start with #. Every "more than" becomes >."""
    if not word:
        return ""
    lower = word.lower()
    if group := _GROUP_NAME.fullmatch(lower):
        return f"#{group[1]}"
    if len(word) == 1 and word.isupper():
        return f"#{lower}"
    if lower in FILLERS and not (word.isupper() and len(word) < 4):
        return ""
    if " " in lower or lower in "<>≤≥":
        return ">" if _ABOVE.fullmatch(lower) else "<"
    if lower in WORDS or lower[0] in "0123456789.":
        return f"{WORDS[lower] if lower in WORDS else float(lower):g}"
    if lower in _SYNONYMS:
        return _SYNONYMS[lower]
    if word.removesuffix("s").isupper():
        return word.removesuffix("s").lower().replace("-", "")
    return _ENDING.sub("", _SPELLING.sub("", lower).replace("leuc", "leuk").replace("iz", "is"))
