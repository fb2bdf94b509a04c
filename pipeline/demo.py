"""Runs the real workflows on the invented examples, with recorded answers in place of a model."""

from pydantic import SecretStr

import examples
from pipeline.database import open_database, private_url
from pipeline.runner.batch_files import import_answers
from pipeline.runner.runs import Tally
from pipeline.settings import Settings
from services.sources.importing import import_paths
from services.workflow.configure import use

WORKFLOWS = ("publications", "appraisal")


def demo_settings(settings: Settings, *, fresh: bool = False) -> Settings:
    """The demo has a database of its own, and none of the user's keys, models or budgets."""
    return Settings(home=settings.home, database_url=SecretStr(private_url(settings, "demo", fresh=fresh)))


def run_demo(settings: Settings) -> Tally:
    """Fills the demo's database anew. The answers arrive as a batch file's do, and pass the same checks."""
    settings = demo_settings(settings, fresh=True)
    with open_database(settings, migrate=True) as database:
        for workflow in WORKFLOWS:
            use(database, workflow)
        import_paths(database, examples.FILES)
        imported = import_answers(database, settings, examples.answer_lines())
    if imported.open_requests:
        imported.tally.stopped_because = f"Requests with no answer in examples/answers: {imported.open_requests}."
    return imported.tally
