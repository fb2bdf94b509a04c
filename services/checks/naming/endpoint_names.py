"""The standard endpoints, in words and in letters. A phrase maps to every code that a fact may fairly use for it."""

import re
from functools import lru_cache

from services.checks.naming.mentions import Mention
from services.checks.patterns import WordPattern

SURVIVAL = frozenset({"OS", "PFS", "DFS", "EFS", "RFS", "other survival"})
RESPONSE = frozenset({"ORR", "CR", "PR", "SD", "PD", "DCR", "CBR", "pCR", "MRD"})

_THEN_SURVIVAL = r"(?=(?:,? (?:and |or )?[a-z]+(?:[ -][a-z]+)?){1,3} surviv)"
_FREE = r"[ -]free(?:[ -](?:surviv\w*|interval|rate))?"
_RESPONSE = r"(?:tumou?r |clinical )?(?:respon(?:ses?|ders?)|remissions?)"
_COMPLETE_OR_PARTIAL = (
    r"(?:complete|partial|cr|pr)(?: responses?)?(?: \(\w\w\))? ?(?:or|plus|\+|/) ?(?:complete|partial|cr\b|pr\b)"
)
_PHRASES = {
    rf"overall[ -]surviv\w*|\d*m?os\d*|overall(?=,| and| or){_THEN_SURVIVAL}": "OS",
    r"(?<=median )survival|(?<=year )survival": "OS",
    r"(?<=ratio for )death|(?<=risk of )death": "OS,death",
    rf"progress\w+{_FREE}|\d*[mr]?pfs\d*": "PFS",
    rf"disease{_FREE}|i?dfs": "DFS",
    rf"event{_FREE}|efs": "EFS",
    rf"(?:relapse|recurrence){_FREE}|rfs": "RFS,DFS",
    r"[a-z]++[ -](?:free|specific)[ -]surviv\w*": "other survival,PFS,DFS,EFS,RFS",
    r"times?[ -]to[ -](?:\w+ )?progress(?:ion|ive disease)|m?ttp": "TTP",
    r"time[ -]to[ -](?:treatment[ -])?failure|ttf": "TTF",
    r"time to (?:first )?response|ttr": "TTR",
    rf"durations? of (?:\w+ )?{_RESPONSE}|{_RESPONSE} durations?|m?dor": "DOR",
    rf"patholog\w+ complete {_RESPONSE}|complete patholog\w+ {_RESPONSE}|t?pcrs?": "pCR,CR",
    rf"{_COMPLETE_OR_PARTIAL}(?: {_RESPONSE})?": "ORR,CR,PR,DCR,CBR",
    rf"complete (?:\w+ )?{_RESPONSE}|complete(?= and partial|, \d)|crs?": "CR",
    rf"partial {_RESPONSE}|partial(?= and complete|, \d)|prs?(?![+-])": "PR",
    r"stable disease|(?:disease )?stabili[sz]ations?|(?<![(\[])sd(?![ ,:=]*\d)": "SD",
    r"progressive disease|pd(?!-)": "PD",
    r"disease[ -]control|dcrs?": "DCR,CBR",
    r"clinical[ -]benefit|cbrs?": "CBR,DCR",
    r"(?:minimal|measurable) residual disease|u?mrd": "MRD",
    rf"(?:objective|overall) {_RESPONSE}|response rates?|[a-z]?orrs?|rrs?(?=\D+[\d.]+ ?%(?! ?c))": "ORR",
}
_VAGUE = {r"surviv(?:al|ed)": SURVIVAL, rf"{_RESPONSE}|responded": RESPONSE}
_CODES = [*(frozenset(codes.split(",")) for codes in _PHRASES.values()), *_VAGUE.values()]
_PHRASE = re.compile(rf"\b(?=\w)(?:{'|'.join(f'({phrase})' for phrase in [*_PHRASES, *_VAGUE])})\b")
# Without its groups it is several times quicker, so it does the searching.
_ANY_PHRASE = WordPattern(rf"(?:{'|'.join([*_PHRASES, *_VAGUE])})\b")


def standard_endpoints(lower: str) -> list[Mention]:
    found = []
    for start, end, _ in _ANY_PHRASE.find(lower):
        match = _PHRASE.match(lower, start)
        assert match and match.lastindex
        found.append(Mention(start, end, _CODES[match.lastindex - 1], match.lastindex <= len(_PHRASES)))
    return found


@lru_cache(maxsize=1024)
def endpoint_code(name: str) -> str | None:
    """The code of a standard endpoint that is the whole of `name`, so "Overall survival rate" is OS."""
    name = re.sub(
        r"^(?:median|confirmed) | rates?\b| ?\(\w+\)", "", name.lower().strip().replace("response rate", "orr")
    )
    match = _PHRASE.fullmatch(
        re.sub(r"^(?:objective|overall) orr", "orr", re.sub(r"(?<=te |al )orr", "response", name))
    )
    if not match or not match.lastindex or match.lastindex > len(_PHRASES):
        return None
    code = list(_PHRASES.values())[match.lastindex - 1].split(",")[0]
    return None if code == "other survival" else code
