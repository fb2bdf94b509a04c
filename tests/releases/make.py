"""Writes this version's dump: the demo with reviews, and a protocol. Run `python -m tests.releases.make` to release."""

import tempfile
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import select, update

from models.publication import Publication
from models.run import Run
from pipeline.database import open_database
from pipeline.database.backup import back_up
from pipeline.database.cluster import Cluster
from pipeline.demo import demo_settings, run_demo
from pipeline.runner.batch_files import import_answers
from pipeline.runner.offline import Offline
from pipeline.runner.scope import Scope
from pipeline.settings import Settings
from services.protocols.intake import add_protocol
from services.reviews.decisions import Review
from services.workflow.configure import configure, use
from services.workflow.registry import Registry
from tests.protocols.invented import write_protocol
from tests.reviewing import correct, decide

HERE = Path(__file__).absolute().parent


def fill(database, settings):
    with database() as session:
        first = session.scalar(select(Publication.id).where(Publication.title.startswith("Velotinib versus")))
    correct(database, first, "8.4 months", comment="Read against the abstract.", assessor="investigator", insist=True)
    decide(database, first, "reject", "13.1 months")
    with database.begin() as session:
        Review(session, first, "first reviewer").sign_off()
    configure(database, "classify_publications", {"max_output_tokens": "30000"})

    use(database, "protocols")
    with database.begin() as session:
        add_protocol(session, write_protocol())
        entries = Registry.load(session).select("protocols")
    list(Offline(database, settings).walk(entries, Scope()))
    import_answers(database, settings, (HERE.parent / "protocols/answers.jsonl").read_text("utf-8").splitlines())
    with database.begin() as session:
        session.execute(update(Run).values(user="user", host="host"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        settings = Settings(home=Path(folder))
        try:
            run_demo(settings)
            settings = demo_settings(settings)
            with open_database(settings) as database:
                fill(database, settings)
            back_up(settings, HERE / f"{version('pipeline')}.dump")
        finally:
            Cluster(settings.home).stop()
