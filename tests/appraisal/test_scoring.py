from services.appraisal.extract_pico import ExtractPico
from services.appraisal.scoring import Marked, score
from tests.appraisal.samples import component, pico
from tests.appraisal.test_answers import check


def test_a_component_is_matched_by_half_the_words_of_half_its_spans():
    found = check(ExtractPico, pico(comparison=component("Placebo", "A made-up quote"))).findings
    spans = {
        "population": ["adult patients with thymic carcinomas"],
        "intervention": ["placebo"],
        "comparison": ["placebo"],
        "outcome": ["median OS", "OS", "rash"],
    }
    marked = Marked("pmid:1", "We measured overall survival (OS).", spans)
    scores = score([(marked, found), (marked, None)])
    assert [(s.components_matched, s.components) for s in scores.values()] == [(1, 2), (0, 2), (0, 2), (1, 2)]
    assert (scores["outcome"].spans_matched, scores["outcome"].spans) == (1, 4)
