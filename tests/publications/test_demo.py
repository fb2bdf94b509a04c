import pytest
from sqlalchemy import func, select

import examples
from models.fact import AdverseEvent
from models.publication import Publication
from models.step_result import State, StepResult
from models.study import PublicationIntervention, TrialEndpoint
from models.trial_report import TrialLink
from pipeline.database import open_database
from pipeline.demo import demo_settings
from pipeline.settings import Settings
from services.publications.evidence_rows import TABLES
from services.workflow.registry import Registry
from tests.scripted import rows


@pytest.fixture(autouse=True)
def _home(cluster, monkeypatch):
    monkeypatch.setenv("PIPELINE_HOME", str(cluster.home))


def test_the_demo_runs_every_enabled_step_in_a_database_of_its_own(database, stand_in, cli):
    printed = " ".join(cli("demo").stdout.split())

    assert "answers are replayed" in printed and "pipeline run publications --input" in printed
    assert "✓ median PFS 8.4 months (95% CI 7.1 to 9.8) velotinib" in printed
    assert "Left out: it is outside the chosen areas" in printed
    assert "Comparison Intravenous docetaxel 75 mg/m2 every 3 weeks (1.0)" in printed
    assert "Qualifies Only 37%" in printed and "(doi:10.5555/invented.2; same trial)" in printed
    evidence, _, mistakes = printed.partition("What the checks catch")
    assert (evidence.count("✗"), mistakes.count("✗"), mistakes.count("✓")) == (0, 3, 0)
    assert rows(database, Publication) == stand_in.asked == []

    with open_database(demo_settings(Settings.load())) as demo, demo() as session:
        enabled = {entry.name for entry in Registry.load(session).select("publications") if entry.settings.enabled}
        assert enabled <= {row.step for row in session.scalars(select(StepResult)) if row.state == State.DONE}
        assert {State.PENDING, State.FAILED}.isdisjoint(session.scalars(select(StepResult.state)))
        links = PublicationIntervention.drug_id, AdverseEvent.endpoint_id, TrialEndpoint.endpoint_id
        for column in (TrialLink.clinical_trial_id, *links, *(model.id for model in TABLES)):
            assert session.scalar(select(func.count(column))), column


def test_a_missing_answer_is_reported_and_never_made_up(cli, monkeypatch):
    lines = examples.answer_lines()
    lines.remove(next(line for line in lines if '"extract_diseases-' in line))
    monkeypatch.setattr(examples, "answer_lines", lambda: lines)
    assert "no answer in examples/answers: 1." in cli("demo", status=1).stderr
