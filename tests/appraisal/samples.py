"""An invented trial, and scripted answers about it."""

import re

from models.publication import Publication

TITLE = "Zelmotinib in relapsed thymic carcinoma"
ENROLLED = "We randomly assigned 120 adults with relapsed thymic carcinoma to zelmotinib 40 mg daily or placebo."
FOUND = "Zelmotinib prolonged overall survival to 18·2 months."
ABSTRACT = f"{ENROLLED} {FOUND} The trial is NCT09000001."
OPPOSITE = "Zelmotinib did not prolong overall survival."


def paper(**columns):
    return Publication(**{"title": TITLE, "abstract": ABSTRACT, **columns})


def component(text, quote=ENROLLED, confidence=1.0):
    return {"text": text, "quote": quote, "confidence": confidence}


def pico(**given):
    return {
        "population": component("Adults with relapsed thymic carcinoma"),
        "intervention": component("Zelmotinib 40 mg daily"),
        "comparison": component("Placebo", confidence=0.8),
        "outcome": component("Overall survival", FOUND.replace("·", "."), 0.6),
        "study_type": "randomized controlled trial",
        "sample_size": {"counts": [120], "quote": ENROLLED},
    } | given


def question(priority, *keywords):
    asked = f"Is there a {priority.lower()} doubt?"
    return {"question": asked, "reasoning": "One trial.", "search_keywords": keywords, "priority": priority}


def claim(**given):
    questions = [question("LOW", "rash"), question("HIGH", "overall survival", "thymic carcinoma")]
    text = "Zelmotinib prolongs survival."
    return {"claim": text, "quote": FOUND, "topic_keywords": ["zelmotinib"], "questions": questions} | given


def analysis(*claims):
    return {"main_claims": claims or [claim()], "overall_assessment": "A small trial.", "confidence_level": "MEDIUM"}


def judge(asked):
    """A paper that says the opposite contradicts every claim, and any other is unrelated."""
    against = {"stance": "contradicts", "quote": OPPOSITE, "reason": "It found no benefit."}
    given = against if OPPOSITE in asked.text else {"stance": "unrelated", "quote": None, "reason": None}
    numbers = re.findall(r"^(\d+)\. ", asked.text.partition("</claims>")[0], re.MULTILINE)
    return {"judgements": [{"claim": int(number), **given} for number in numbers], "same_study": False}


ANSWERS = {"extract_pico": pico(), "analyze_counterfactuals": analysis(), "find_counter_evidence": judge}
