"""What must never be linked, however alike two names look. These rules bind code and the model alike."""

import re

from services.vocabularies.spelling import Kind, key_words, term_key, tidy

# A word on one side only makes the two names different things.
_MARKS = {
    "drug": re.compile(
        r"(?P<albumin>nab|albumin|protein(?= bound))\b|(?P<liposome>lipos\w+|nal\b)|(?P<peg>peg)|(?P<placebo>placebo)"
        r"|(?P<particle>nano(?!lipo|particle albumin)|micell|polymer|emulsion)"
        r"|(?!irino|topo)\w+(?:[xiote]tecan|tansine|dotin|ozogamicin|tesirine|xetan|sudotox)\b"
        # Any long word after an antibody's name may be a payload that is new to us.
        r"|(?<=mab )(?!biosimilar|hyaluronidase|retreatment|rechallenge)\w{8,}"
    ),
    "adverse_event": re.compile(
        r"(?P<up>hyper|increased)|(?P<down>hypo|decreased|\w+peni[ac])|(?P<febrile>febrile|fever|pyrexia)"
        r"|non\w+|sensory|motor|arterial|upper|lower"
    ),
    "disease": re.compile(r"non\w+|acute|chronic|positive|negative|benign|(?P<malignant>cancer|malignan|\w*carcinoma)"),
    "endpoint": re.compile(r"non\w+"),
}
_SEVERAL = re.compile(r"\b(?:and|or|plus|including|with|without|versus|vs)\b|[+;]|(?<=[a-z]{3}) ?/ ?(?=[a-z]{3})|, ")
_NOTHING = {
    "drug": re.compile(
        r"placebo|\bsham\b|observation|supportive care|standard of care|usual care|choice|surveillance"
        r"|radiation|radio(?:chemo)?therapy|chemotherapy|immunotherapy|surgery|ectomy|dissection|transplant"
    ),
    "adverse_event": re.compile(
        r"adverse|side[ -]effect|\b(?:s|te|tr|ir)?aes?\b|\bdlts?\b|death|mortality|fatal|discontinu|withdraw|\bdose\b"
        r"|^(?:any |all |overall )?(?:toxicit|toxic effect|event|complication)\w*$"
    ),
}
_GENERAL = {"event", "disorder", "toxicity", "complication", "reaction", "symptom", "syndrome", "system", "problem"}
_CLASS = re.compile(
    r"\banti|antibod|inhibitor|agonist|\bmo?ab\b|vaccine|therap|agent|analog|\bcells?\b|factor|\bg-?csf"
    r"|^(?:platinum|taxane|anthracycline|fluoropyrimidine|retinoid|(?:cortico)?steroid|bisphosphonate)s?\b"
)
_CODE_NAME = re.compile(r"[a-z] ?-?[a-z]?\d{3}")


def has_code_name(text: str) -> bool:
    return bool(_CODE_NAME.search(tidy(text)))


def is_abbreviation(term: str) -> bool:
    """Short enough to stand for different things in different papers: CTX, TTR, A10."""
    compact = re.sub(r"[\W_]", "", term)
    capitals = sum(map(str.isupper, compact))
    return not has_code_name(term) and (len(compact) <= 3 or len(compact) <= 5 < 2 * capitals)


def is_label(text: str) -> bool:
    """An abbreviation or a code name, and nothing else."""
    is_one_word = " " not in text and any(map(str.isupper, text))
    return is_one_word and (is_abbreviation(text) or has_code_name(text))


def names_one_thing(kind: Kind, term: str) -> bool:
    """False for "X or Y", and for what no vocabulary holds: placebo, procedures, totals, deaths, dose changes."""
    plain = tidy(term)
    # "Time to progression or death" is one endpoint.
    return kind not in _NOTHING or not (_SEVERAL.search(plain) or _NOTHING[kind].search(plain))


def could_mean(kind: Kind, term: str, name: str) -> bool:
    """False when the name is a look-alike of the term, or only adds words that narrow it."""
    return not is_narrower(kind, name, term) and _marks(kind, term) == _marks(kind, name)


def is_narrower(kind: Kind, name: str, term: str) -> bool:
    """A code name is as narrow as can be, even inside "PARP inhibitor ABC-123"."""
    return specific_words(kind, term) < specific_words(kind, name) and not has_code_name(term)


def specific_words(kind: Kind, term: str) -> set[str]:
    """The term "cardiac events" says no more than "cardiac"."""
    return set(key_words(kind, term)) - (_GENERAL if kind == "adverse_event" else set())


def is_class_of(term: str, drug: str) -> bool:
    """Whether the term names a kind of drug, such as "anti-VEGF antibody", without naming this one."""
    plain = tidy(term)
    return bool(_CLASS.search(plain)) and not has_code_name(plain) and tidy(drug) not in plain


def is_safe_synonym(kind: Kind, synonym: str, name: str) -> bool:
    """Whether code may follow a publisher's synonym. Publishers also list classes, formulations and abbreviations."""
    plain = tidy(synonym)
    if len(term_key(kind, synonym)) <= 5 and not has_code_name(plain):
        return False
    if kind != "drug":
        return could_mean(kind, synonym, name)
    if is_class_of(synonym, name):
        return False
    # A brand or code name carries no marks, whatever it stands for.
    return could_mean(kind, synonym, name) or (" " not in plain and _shares_nothing(synonym, name))


def _shares_nothing(synonym: str, name: str) -> bool:
    return not set(key_words("drug", synonym)) & set(key_words("drug", name))


def _marks(kind: Kind, term: str) -> set[str]:
    text = " ".join(key_words(kind, term))
    return {mark.lastgroup or mark[0] for mark in _MARKS[kind].finditer(text) if not text[: mark.start()][-1:].strip()}
