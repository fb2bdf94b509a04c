import pytest

from services.checks.numbers import printed_numbers


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("18·9 months, P = .03", [18.9, 0.03]),
        ("1,234 women and 13\u2009388 men", [1234, 13388]),
        ("18,9 months (p=0,001)", [18.9, 0.001]),
        ("0.5–0.8, 4 - 9, 12%-20%", [0.5, 0.8, 4, 9, 12, 20]),
        ("−2.1 (CI -4.0 to -0.3; −3–−1)", [-2.1, -4, -0.3, -3, -1]),
        ("Sixty-two of one hundred and five, or seventeen", [62, 105, 17]),
        ("p = 3 × 10-5 and 2.1e-4", [3e-5, 2.1e-4]),
        ("HER2, PD-L1 and IL-2 in someone often", []),
        ("HR0.71 on days 1,8,15", [0.71, 1, 8, 15]),
        ("a change of - 1.7 (95% CI - 3.1 to - 0.4; range 0.5─0.9)", [-1.7, 95, -3.1, -0.4, 0.5, 0.9]),
        ("１２ patients", [12]),
        ("It ended.12 stayed", [12]),
    ],
)
def test_reads_numbers_as_journals_print_them(text, values):
    numbers = printed_numbers(text)
    assert [number.value for number in numbers] == values
    assert all(text[number.start : number.end] == number.text for number in numbers)
