"""`pipeline web`."""

import logging

import click
from sqlalchemy.orm import sessionmaker
from waitress.server import create_server

from pipeline.cli.output import say
from pipeline.database import database_url, open_database
from pipeline.database.connection import make_engine
from pipeline.demo import demo_settings, run_demo
from pipeline.logs import configure_logs
from pipeline.runner.runs import this_user
from pipeline.settings import Settings, is_loopback
from pipeline.web.app import create_app
from pipeline.web.site import Site
from services.errors import PipelineError
from services.workflow.status import count_publications

SHORTEST_PASSWORD = 12


@click.command("web")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but loopback needs PIPELINE_WEB_PASSWORD.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
@click.option("--reviewer", metavar="NAME", help="The name kept with your decisions.  [default: your user name]")
@click.option("--demo", is_flag=True, help="Open the demo's invented abstracts, in place of your database.")
def command(host: str, port: int, reviewer: str | None, demo: bool) -> None:
    """Search, trace and correct the evidence in a browser."""
    configure_logs(quiet=True)
    # It warns whenever a request waits for a thread.
    logging.getLogger("waitress.queue").disabled = True
    settings = Settings.load()
    _require_password(host, settings)
    if demo:
        settings = _filled_demo(settings)
    with open_database(settings) as database:
        slow_database = sessionmaker(make_engine(database_url(settings)))
        app = create_app(Site(settings, database, slow_database, reviewer or this_user()))
        address = "127.0.0.1" if host == "localhost" else host
        try:
            # X-Forwarded-Proto is kept, and used only to insist on HTTPS.
            server = create_server(app, host=address, port=port, threads=8, clear_untrusted_proxy_headers=False)
        except (OSError, ValueError) as error:
            raise PipelineError(
                f"Cannot listen on {host}, port {port}: {error}. Pass another --port or --host."
            ) from None
        shown = f"[{host}]" if ":" in host else host
        say(f"Press Ctrl-C to stop. The pages are at http://{shown}:{getattr(server, 'effective_port', port)}/")
        server.run()


def _require_password(host: str, settings: Settings) -> None:
    if not settings.web_password and not is_loopback(host):
        raise PipelineError(f"Other machines could reach {host}. Set PIPELINE_WEB_PASSWORD, or leave out --host.")
    if settings.web_password and len(settings.web_password) < SHORTEST_PASSWORD:
        raise PipelineError(f"PIPELINE_WEB_PASSWORD needs at least {SHORTEST_PASSWORD} characters.")


def _filled_demo(settings: Settings) -> Settings:
    """The demo is run only if it has not been, so that decisions made in it are kept."""
    with open_database(demo_settings(settings), migrate=True) as database, database() as session:
        is_empty = not count_publications(session)
    if is_empty:
        say("Running the demo ...", err=True)
        run_demo(settings)
    return demo_settings(settings).model_copy(update={"web_password": settings.web_password})
