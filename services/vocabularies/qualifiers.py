"""Takes from a term the words that say how, when or how much, and leave what it names unchanged."""

import re

from services.vocabularies.spelling import Kind, tidy

_NUMBER = r"(?:\d+(?:\.\d+)?|one|two|three|four|five|six|nine|ten|twelve)"
_PERIOD = r"(?:day|week|month|year|yr|mo)s?"
TIMEPOINT = re.compile(rf"\b(?:(?:at|after)\s)?(?:{_NUMBER}[ -]?{_PERIOD}|{_PERIOD}\s{_NUMBER})\b")

_EMPTY_BRACKETS = re.compile(r"\(\W*\)")
_GRADE = r"(?:[1-5]|i{1,3}|iv|one|two|three|four|five)"
_STAGE = r"(?:[0-4]|i{1,3}|iv)[abc]?"
_QUALIFIERS: dict[Kind, str] = {
    "drug": r"""
        oral | intravenous | intrathecal | subcutaneous | intramuscular | intraperitoneal | intravesical | topical
        | infusional | bolus | (?:continuous\ )?infusion | injection | tablets? | capsules? | iv
        | (?:high|low|standard|intermediate|fixed)[ -]dose | dose[ -]dense | (?:once[ -]|twice[ -])?(?:weekly|daily)
        | (?:neo)?adjuvant | maintenance | concurrent | single[ -]agent | monotherapy | alone
        | \d+(?:\.\d+)?\ ?(?:mg|g)(?:/(?:m2|kg|day))*
    """,
    "adverse_event": rf"""
        grades?\ ?[≥>]?=?\ ?{_GRADE}(?:\ ?(?:-|/|to|or)\ ?{_GRADE})?(?:\ or\ (?:higher|worse|above|greater))?
        | (?:any|all)[ -]grade | (?:treatment|drug)[ -](?:related|emergent) | severe | serious | mild | moderate
    """,
    "disease": rf"""
        (?:(?:locally\ )?advanced | metastatic | recurrent | relapsed | refractory | persistent | (?:un)?resectable
        | resected | (?:in)?operable | early(?:[ -]stage)? | (?:extensive|limited)[ -]stage | newly[ -]diagnosed
        | (?:previously\ )?(?:un)?treated | stage\ {_STAGE}(?:\ ?(?:-|/|to|or)\ ?{_STAGE})*)(?:\ (?:or|and))?
    """,
    "endpoint": rf"""
        {TIMEPOINT.pattern}
        | (?:investigator|bicr|irc|centrally)[ -]assessed | confirmed | estimated | actuarial
        | (?:assessed\ )?(?:by|per)\ (?:investigators?|bicr|irc|(?:blinded\ )?independent\ (?:central\ )?review)
        | (?:by|per|according\ to)\ recist(?:\ (?:v|version\ )?1\.1)?
    """,
}
_QUALIFIER = {
    kind: re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])", re.VERBOSE) for kind, pattern in _QUALIFIERS.items()
}


def unqualified(kind: Kind, term: str) -> str:
    """The bare term: "methotrexate" for "high-dose methotrexate", "os" for "5-year OS"."""
    plain = tidy(term)
    bare = _EMPTY_BRACKETS.sub("", _QUALIFIER[kind].sub(" ", plain))
    return " ".join(bare.split()).strip(" ,/") or plain
