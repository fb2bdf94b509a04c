"""The words by which kinds of procedure are known, whoever wrote the protocol."""

import re


def _topic(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)


ACCOUNTABILITY = _topic(r"accountab|\breturn|compliance|pill count")
ADVERSE_EVENTS = _topic(r"adverse|\bS?AEs?\b|toxicity (?:assess|evaluat)")
CONCOMITANT = _topic(r"concomitant|con-?\s?meds?\b")
CONSENT = _topic(r"consent|\bICF\b")
DISPENSING = _topic(r"dispens")
DOSING = _topic(r"dispens|administ|dosing|infusion|injection|\d ?mg\b|study (?:drug|treatment|medication)|\bIMP\b")
ELIGIBILITY = _topic(r"eligib|inclusion|exclusion")
LABORATORY = _topic(
    r"chemistry|ha?ematolog|laborator|\blabs?\b|panel|urinalysis|coagulation|\blipids?\b(?!-)|blood count|\bCBC\b"
)
POSITION = _topic(r"\b(?:semi-?\s?)?(?:supine|recumbent|sitting|seated|standing)\b")
QUESTIONNAIRE = _topic(r"questionnaire|quality of life|QoL\b|QLQ|EQ-?5D|FACT-|SF-?36|\be?PROs?\b|patient.reported")
VITAL_SIGNS = _topic(r"\bvitals?\b(?! status)|blood pressure|\bpulse\b")
SAFETY_MEASURE = _topic(rf"{LABORATORY.pattern}|{VITAL_SIGNS.pattern}|\bECGs?\b|electrocardio|weight|physical exam")


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[a-z\d)][.;])\s+(?=[A-Z•])", " ".join(text.split()))


def words_of(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))
