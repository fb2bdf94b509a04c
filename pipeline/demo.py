"""Runs the real workflows on the invented examples, with recorded answers in place of a model."""

from pydantic import SecretStr

import examples
from pipeline.database import open_database, private_url
from pipeline.runner.process import Process
from pipeline.runner.runs import Tally
from pipeline.settings import Settings
from pipeline.testing.answers import Replay
from pipeline.testing.stand_in import StandIn
from services.sources.importing import import_paths
from services.workflow.configure import use

WORKFLOWS = ("publications",)


def demo_settings(settings: Settings, *, fresh: bool = False) -> Settings:
    """The demo has a database of its own, and none of the user's keys, models or budgets."""
    return Settings(home=settings.home, database_url=SecretStr(private_url(settings, "demo", fresh=fresh)))


def run_demo(settings: Settings) -> Tally:
    """Fills the demo's database anew."""
    with StandIn(Replay(examples.answer_lines())) as server:
        settings = demo_settings(settings, fresh=True).model_copy(update={"openai_base_url": server.url})
        with open_database(settings, migrate=True) as database:
            for workflow in WORKFLOWS:
                use(database, workflow)
            import_paths(database, examples.FILES)
            return Process(database, settings, WORKFLOWS).run()
