"""What the steps make of an answer."""

import pytest

from services.appraisal.analyze_counterfactuals import AnalyzeCounterfactuals
from services.appraisal.extract_pico import ExtractPico
from services.appraisal.research_protocol import research_protocol
from tests.appraisal.samples import ABSTRACT, FOUND, analysis, claim, component, paper, pico, question


def check(kind, answer, **columns):
    step = kind()
    return step.check(step.question(paper(**columns)), step.answer.model_validate(answer))


def test_code_computes_the_confidence_and_places_the_quotes():
    checked = check(ExtractPico, pico())
    quote = checked.findings.outcome.quote
    assert not checked.problems
    assert checked.findings.confidence == 0.85
    assert (quote.section, quote.text, ABSTRACT[quote.start : quote.end]) == ("Abstract", FOUND, FOUND)


@pytest.mark.parametrize("text", [None, "", "not clearly stated."])
def test_an_absent_component_counts_for_nothing(text):
    found = check(ExtractPico, pico(comparison=component(text, None, 0.9))).findings
    assert (found.comparison.text, found.confidence, found.problems) == ("Not clearly stated", 0.65, [])


def test_a_confidence_off_the_scale_is_rounded_down():
    assert (
        check(ExtractPico, pico(comparison=component("Placebo", confidence=0.95))).findings.comparison.confidence == 0.8
    )


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        (component("Zelmotinib 400 mg"), "does not print 400"),
        (component("Zelmotinib", "Patients took zelmotinib."), "quote is not in the text"),
        (component("Zelmotinib", "."), "quote is not in the text"),
        (component("Zelmotinib", None), "quote is not in the text"),
    ],
)
def test_a_component_that_the_text_does_not_bear_out_is_flagged_and_withheld(given, problem):
    checked = check(ExtractPico, pico(intervention=given))
    assert problem in checked.problems[0]
    assert checked.findings.confidence == 0.6
    assert "Zelmotinib" not in checked.findings.without_flagged().intervention.text


@pytest.mark.parametrize(("counts", "n"), [([61, 59], 120), ([120, 61, 59], 120), ([61, 60], None)])
def test_code_adds_up_the_groups(counts, n):
    quote = "Of 120 adults, sixty-one took it and 59 did not."
    answer = pico(sample_size={"counts": counts, "quote": quote})
    assert check(ExtractPico, answer, abstract=f"{ABSTRACT} {quote}").findings.without_flagged().sample_size.n == n


def test_questions_come_by_priority_with_queries_for_pubmed():
    questions = [question("LOW", 'rash"[ti] NOT (x*'), question("HIGH", "Zelmotinib", "overall survival", "thymoma")]
    found = check(AnalyzeCounterfactuals, analysis(claim(questions=questions))).findings
    (high,) = found.high_priority_questions
    assert high.target_claim == "Zelmotinib prolongs survival."
    assert found.queries == [
        '("zelmotinib") AND ("overall survival" OR "thymoma")',
        '("zelmotinib") AND ("rash ti NOT x")',
    ]
    assert high.broad_query == '"zelmotinib" OR "overall survival" OR "thymoma"'


def test_a_claim_that_the_document_does_not_make_goes_with_its_questions():
    checked = check(AnalyzeCounterfactuals, analysis(claim(claim="It cures.", quote="It cures."), claim()))
    protocol = research_protocol(checked.findings.without_flagged())
    assert checked.problems == ["Claim 1: its quote is not in the text. Copy one unbroken passage exactly."]
    assert "It cures" not in protocol
    assert "Flagged claims left out, with their questions: 1." in protocol
    assert protocol.count("### Question") == 2


def test_a_documents_text_stays_text_in_the_protocol():
    found = check(AnalyzeCounterfactuals, analysis(), title="A\n# B <img src=x> ![c](d) p<0.05").findings
    assert research_protocol(found).startswith("# Research protocol: A # B \\<img src=x> ![c]\\(d) p<0.05\n")
