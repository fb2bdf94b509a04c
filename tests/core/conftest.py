import pytest

from tests.core.toy_steps import TOY_STEPS, answer_well


@pytest.fixture
def toy(use_steps, stand_in, monkeypatch):
    """The toy workflow with a model that answers well, and a runner that looks again sooner."""
    monkeypatch.setattr("pipeline.runner.dispatcher.POLL", 0.03)
    monkeypatch.setattr("pipeline.runner.claims.RELEASE_PAUSE", 0.05)
    monkeypatch.setattr("pipeline.runner.group_commit.INTERVAL", 0.01)
    use_steps(*TOY_STEPS)
    stand_in.answer = answer_well
    return stand_in


@pytest.fixture
def add(toy, add_publication):
    """Adds a publication whose colour is the first word of its abstract, and whose title has the words to define."""
    return lambda abstract, title="", **columns: add_publication(abstract=abstract, title=title, **columns)
