import pytest

from services.checks.design import check_design
from services.checks.facts import PublicationFacts

TEXT = (
    "One hundred and twenty patients had alfamab (n = 61), at 5, 10 or 20 mg per square meter every 3 weeks, "
    "or placebo (n = 59), with carboplatin AUC 6. In all, 45% were women."
)


def wrong_keys(participants=120, n=61, **dose):
    arms = [
        {"name": "Alfamab arm", "n": n, "interventions": [{"name": "alfamab", **dose}]},
        {"name": "placebo", "n": 59},
    ]
    arms[1]["n"] = 120 - n if n == 59 else 59
    publication = PublicationFacts(abstract=TEXT, design={"participants": participants}, arms=arms)
    return [found.key for found in check_design(publication)]


@pytest.mark.parametrize(
    ("stated", "keys"),
    [
        ({"dose_min": 5, "dose_max": 20, "dose_unit": "mg/m²"}, []),
        ({"dose": 6, "dose_unit": "AUC"}, []),
        ({"participants": 121}, ["participants"]),
        ({"participants": 45}, ["participants"]),
        ({"n": 59}, ["n", "n"]),
        ({"dose": 15, "dose_unit": "mg/m2"}, ["dose"]),
        ({"dose": 3, "dose_unit": "mg/m2"}, ["dose"]),
        ({"dose": 10, "dose_unit": "mg/kg"}, ["dose_unit"]),
        ({"dose_min": 20, "dose_max": 5}, ["dose_min"]),
    ],
)
def test_sizes_and_doses_must_be_printed_as_such(stated, keys):
    assert wrong_keys(**stated) == keys
