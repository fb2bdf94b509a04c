"""Each appraisal step, on the invented examples, against its cassette."""

from pathlib import Path

import pytest

import examples
from services.appraisal.results import all_counterfactuals, all_pico, counterfactuals_of
from services.sources.importing import import_paths

pytestmark = pytest.mark.vcr

EXAMPLES = Path(examples.__file__).parent


def test_extract_pico(database, run_on_examples):
    run_on_examples("extract_pico")
    with database() as session:
        papers, found = zip(*all_pico(session), strict=True)
    interim, _, dose_finding, _, _, _, cardiology, cohort_study = found
    assert [pico.sample_size.n for pico in found] == [412, 412, 38, 64, 1284, 96, 5210, 930]
    assert "velotinib 200 mg" in interim.intervention.text.lower() and "docetaxel" in interim.comparison.text
    assert "myocardial infarction" in cardiology.population.text and "Placebo" in cardiology.comparison.text
    assert "phase 1" in dose_finding.study_type and "cohort" in cohort_study.study_type
    assert interim.confidence == 1 > cohort_study.confidence
    for paper, pico in zip(papers, found, strict=True):
        quote = pico.outcome.quote
        assert (pico.problems, paper.abstract[quote.start : quote.end]) == ([], quote.text)


def test_analyze_counterfactuals(database, run_on_examples):
    run_on_examples("analyze_counterfactuals")
    with database() as session:
        analyses = [found.analysis for _, found in all_counterfactuals(session)]
    interim = analyses[0]
    assert (len(analyses), interim.confidence_level) == (8, "MEDIUM")
    assert interim.main_claims[0].quote.text.startswith("Median progression-free survival was 8·4 months")
    urgent = interim.high_priority_questions[0]
    assert (urgent.claim_number, "overall survival" in urgent.question) == (1, True)
    assert urgent.query.startswith('("velotinib" OR') and '"overall survival"' in urgent.query
    assert not any(claim.flagged for analysis in analyses for claim in analysis.main_claims)


def test_find_counter_evidence(database, cli, cassette_model):
    import_paths(database, examples.FILES)
    cited = ("--citations", EXAMPLES / "report-citations.txt")
    cli("appraise", "--report", EXAMPLES / "report.md", *cited, "--allow-remote")
    with database() as session:
        found = counterfactuals_of(session, 9)

    def findings(words):
        (claim,) = (claim for claim in found.analysis.main_claims if words in claim.text)
        return {paper.doi[-1]: (paper, judgement) for paper, judgement in found.search.findings_on(claim)}

    on_survival = findings("no survival benefit")
    assert on_survival["2"][1].stance == "contradicts"
    assert on_survival["2"][1].quote.text.startswith("Median OS was 17.8 months")
    assert "cited by the report" in on_survival["1"][0].marks
    assert findings("routine care")["8"][1].stance == "contradicts"
    assert (found.search.searched, found.analysis.confidence_level) == (8, "LOW")
