import pytest

from tests.appraisal.samples import ANSWERS
from tests.sources.test_fetch import services  # noqa: F401


@pytest.fixture
def model(stand_in):
    """The stand-in, with a good answer for each step. Replace one in `model.answers`."""
    stand_in.answers = dict(ANSWERS)

    def answer(asked):
        given = stand_in.answers[asked.step]
        return given(asked) if callable(given) else given

    stand_in.answer = answer
    return stand_in
