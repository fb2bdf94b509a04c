import json

import pytest
from sqlalchemy import select

import examples
from models.publication import Publication
from pipeline.runner.batch_files import import_answers
from pipeline.settings import Settings
from services.sources.importing import import_paths
from services.workflow.configure import use

pytest_plugins = ["pipeline.testing.fixtures", "pipeline.testing.cassettes"]


@pytest.fixture
def recorded_answers():
    return examples.answer_lines()


@pytest.fixture
def run_on_examples(database, cli, cassette_model, recorded_answers):
    """Runs one step against the test's cassette, after the others' recorded answers.

    Returns each example's `llm_data`, by the number that ends its DOI.
    """

    def run(step):
        use(database, step)
        import_paths(database, examples.FILES)
        others = [line for line in recorded_answers if not step.startswith(json.loads(line)["custom_id"].split("-")[0])]
        import_answers(database, Settings(), others)
        assert json.loads(cli("run", step, "--json").stdout)["calls"]
        with database() as session:
            found = session.execute(select(Publication.doi, Publication.llm_data))
            return {int(doi.rpartition(".")[2]): data for doi, data in found}

    return run
