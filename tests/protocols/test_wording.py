import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from services.protocols.checks.wording import wording_problems

SOURCE = (
    "Report it within 24 hours. Hold the drug for ALT > 3 × ULN or neutrophils < 1.0 × 10⁹/L, for up to three weeks. "
    "On C1D15 give 1,000 mg to a supine participant. The modified intent-to-treat (mITT) set is analysed."
)


@pytest.mark.parametrize(
    "rule",
    [
        "It was reported within 24 h.",
        "Held for ALT >3 x ULN, for up to 3 weeks.",
        "Held for neutrophils < 1.0 × 10^9/L.",
        "On Cycle 1 Day 15, 1000 mg was given supine.",
        "At least one report was made, as in Section 8.4 and Table 12.",
        "The mITT set was used.",
    ],
)
def test_another_spelling_of_the_same_facts_passes(rule):
    assert wording_problems(rule, SOURCE) == []


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        ("It was reported within 48 hours.", "does not print 48"),
        ("It was reported within 24 days.", 'has "24 hour", not "24 day"'),
        ("Held for ALT ≥ 3 × ULN.", 'has "> 3", not "≥ 3"'),
        ("Held for neutrophils < 1.0 × 109/L.", "does not print 109"),
        ("1,000 g was given.", 'not "1,000 g"'),
        ("Held for 21 days.", "does not print 21"),
        ("The participant was seated.", 'does not say "sitting"'),
        ("The ITT set was used.", 'does not say "ITT"'),
    ],
)
def test_a_changed_fact_is_named(rule, problem):
    (found,) = wording_problems(rule, SOURCE)
    assert problem in found


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from([*"≥<-±(.,/ ", "7", "1.5", "10⁹", " days", " mg", "C1D8", " two ", "ITT"])).map("".join)
)
def test_a_text_is_always_faithful_to_itself(text):
    assert wording_problems(text, text) == []
