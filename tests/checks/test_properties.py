from hypothesis import given, settings
from hypothesis import strategies as st

from services.checks.numbers import printed_numbers
from services.checks.quotes import locate_quote
from tests.checks.judging import event, median, problems, rate, ratio, report

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
tenths = st.integers(1, 999).map(lambda n: n / 10)
PIECES = [
    *["alfamab", "placebo", "PFS", "ORR", "rash", "grade", "HR", "CI", "vs", "and", "respectively", "of", "months"],
    *["NR", "none", "median", "arm", "A", "İ", "twelve", "higher", "at"],
    *["(", ")", "[", ",", ";", ". ", "\n", "%", "-", "/", "±", "<", "p=", "95%", "3", "0.5", "1,2", "1 000", "2e-3"],
]


@quick
@given(st.integers(0, 10**7), st.integers(0, 99), st.sampled_from(".·"), st.sampled_from(["", ","]))
def test_any_printed_decimal_is_read_back(whole, cents, point, thousands):
    printed = f"{whole:,}".replace(",", thousands) + f"{point}{cents:02}"
    assert [number.value for number in printed_numbers(f"was {printed} units")] == [float(f"{whole}.{cents:02}")]


@quick
@given(st.text("ab 1·.≥\n–", max_size=30), st.text("ab 1.>=-", max_size=8))
def test_a_found_quote_has_the_same_digits(source, quote):
    if found := locate_quote(quote, source):
        assert source[found.start : found.end] == found.text
        assert found.text.count("1") == quote.count("1")


@quick
@given(
    st.lists(tenths, min_size=3, max_size=3, unique=True),
    st.sampled_from(["-", "–", " to ", ", "]),
    st.permutations(range(3)),
)
def test_only_the_printed_order_of_estimate_and_bounds_is_verified(values, dash, order):
    low, value, high = values = sorted(values)
    text = f"Median PFS was {value} months (95% CI {low}{dash}{high})."
    fact = median(values[order[1]], low=values[order[0]], high=values[order[2]])
    assert (problems(text, fact) == []) == (order == [0, 1, 2])


@settings(quick, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["", " "]))
def test_any_text_gets_a_verdict_for_each_fact(pieces, space):
    facts = (
        median(3, arm="alfamab", subgroup="A → twelve"),
        median("not_reached", arm="placebo", low=0.5),
        rate(3, timepoint="3 months", n=0, total=3),
        ratio(0.5, p=0.5),
        event("rash", n=3, grade_min=3),
    )
    assert len(report(space.join(pieces), *facts).facts) == len(facts)
