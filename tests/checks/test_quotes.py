import pytest

from services.checks.quotes import locate_quote

SOURCE = "Survival was 18·9\u00a0months (95% CI 15·0–22·1) at 75 mg/m²; grade ≥3 rash in 1 2-week course; 10² cells."


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("was 18·9\u00a0months", "was 18·9\u00a0months"),
        ("survival was 18.9 months (95%CI 15.0 - 22.1)", "Survival was 18·9\u00a0months (95% CI 15·0–22·1)"),
        ("75 mg/m2; grade >= 3", "75 mg/m²; grade ≥3"),
    ],
)
def test_repairs_spacing_and_look_alikes(quote, found):
    text, start, end = locate_quote(quote, SOURCE)
    assert text == found == SOURCE[start:end]


@pytest.mark.parametrize("quote", ["was 28·9", "8·9\u00a0months", "was 18", "was 189", "in 12-week", "102 cells", " "])
def test_never_repairs_or_cuts_a_number(quote):
    assert locate_quote(quote, SOURCE) is None
