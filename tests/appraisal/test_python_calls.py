import asyncio
from datetime import date

import pytest

from pipeline.appraisal import PipelineError, analyze_counterfactuals, extract_pico, research_protocol
from pipeline.testing.stand_in import error
from tests.appraisal.samples import ABSTRACT, component, pico


def test_pico_needs_no_database_and_asks_again_once(model, tmp_path):
    model.answers["extract_pico"] = lambda asked: pico() if asked.turn else pico(comparison=component("Sugar", "Sugar"))
    found = extract_pico(full_text=f"# Methods\n{ABSTRACT}")
    assert (found.comparison.text, found.comparison.quote.section, found.confidence) == ("Placebo", "Methods", 0.85)
    assert len(model.asked) == 2
    assert not (tmp_path / "home").exists()


def test_a_report_is_analysed_even_inside_an_event_loop(model):
    async def notebook():
        cited = [{"document_title": "A trial", "summary": "It worked.", "publication_date": date(2020, 1, 2)}, "Aa B."]
        return analyze_counterfactuals(ABSTRACT, title="Our view", citations=cited)

    found = asyncio.run(notebook())
    assert "## Citation 1\nTitle: A trial\nYear: 2020\nSummary: It worked." in model.asked[0].text
    assert research_protocol(found).startswith("# Research protocol: Our view")


def test_a_paid_answer_outlasts_a_re_ask_that_fails(model):
    flawed = pico(comparison=component("Sugar", "Sugar"))
    model.answers["extract_pico"] = lambda asked: error(402, "insufficient_quota", "No.") if asked.turn else flawed
    found = extract_pico(ABSTRACT)
    assert (found.comparison.flagged, found.population.flagged) == (True, False)
    assert "Sugar" not in found.summary()


def test_a_failure_is_an_error_and_never_an_empty_result(model):
    model.answers["extract_pico"] = "Sorry."
    with pytest.raises(PipelineError, match="still invalid"):
        extract_pico(ABSTRACT)


def test_nothing_is_sent_without_text_budget_or_consent(model, monkeypatch):
    with pytest.raises(PipelineError, match="no text"):
        extract_pico(" ")
    with pytest.raises(PipelineError, match=r"budget of 0\.001 USD"):
        extract_pico(ABSTRACT, budget=0.001)
    monkeypatch.setattr("pipeline.appraisal.is_loopback", lambda host: False)
    with pytest.raises(PipelineError, match="allow_remote"):
        analyze_counterfactuals(ABSTRACT)
    assert not model.asked
