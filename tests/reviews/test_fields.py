import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from services.errors import PipelineError
from services.exports.facts import as_fact
from services.reviews.fields import FIELDS, as_typed, read_fields

LEAST = {"endpoint": "PFS", "value": "1", "interval": "CI", "quote": "words"}


@pytest.mark.parametrize(
    ("name", "typed", "columns"),
    [
        ("value", "9·5", {"value": 9.5}),
        ("value", "0,62", {"value": 0.62}),
        ("value", "−3.1", {"value": -3.1}),
        ("value", "<1%", {"value": 1, "value_op": "<"}),
        ("high", "nr", {"high_status": "not_reached"}),
        ("p", ".02", {"p": 0.02, "p_op": "="}),
        ("p", "<= 0.001", {"p": 0.001, "p_op": "≤"}),
        ("data_cutoff", "2024-05", {"data_cutoff": "2024-05"}),
    ],
)
def test_figures_are_read_as_journals_print_them(name, typed, columns):
    assert columns.items() <= read_fields("comparison", LEAST | {name: typed}).items()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"value": "1,200"}, "without a comma"),
        ({"value": "nan"}, "Value cannot be"),
        ({"low": "<1"}, "Low cannot be"),
        ({"data_cutoff": "2024-02-30"}, "a date such as"),
        ({"measure": "luck"}, "one of"),
        ({"endpoint": " "}, "Give the endpoint"),
        ({"value": ""}, "figure"),
        ({"low": "1", "interval": ""}, "kind of interval"),
    ],
)
def test_what_cannot_be_read_is_refused_with_what_to_type(typed, said):
    with pytest.raises(PipelineError, match=said):
        read_fields("comparison", LEAST | typed)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    name=st.sampled_from([field.name for row in FIELDS["comparison"] for field in row]),
    typed=st.text("0123456789.,-<=e%NR ", max_size=8) | st.floats(-1e6, 1e6).map("{:.5g}".format),
)
def test_saving_a_form_unchanged_changes_nothing(name, typed):
    try:
        columns = read_fields("comparison", LEAST | {name: typed})
    except PipelineError:
        return
    assert read_fields("comparison", as_typed("comparison", as_fact(columns)) | {"quote": "words"}) == columns
