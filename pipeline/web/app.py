"""Puts the site together."""

from flask import Flask, render_template
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import HTTPException, InternalServerError, ServiceUnavailable

from pipeline.database.connection import is_outage
from pipeline.web import evidence, links, operations, publications, queue, reviews, wording
from pipeline.web.guards import form_token, guard
from pipeline.web.site import Site, reviewer, way_back
from services.errors import PipelineError
from services.reviews.decisions import stamp


def create_app(site: Site) -> Flask:
    app = Flask(__name__)
    app.extensions["site"] = site
    app.config["MAX_CONTENT_LENGTH"] = 1_000_000
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(wording.FILTERS)
    app.jinja_env.globals.update(form_token=form_token, reviewer=reviewer, stamp=stamp, way_back=way_back)
    guard(app)
    for module in (evidence, publications, reviews, queue, links, operations):
        app.register_blueprint(module.pages)
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(PipelineError, _refuse)
    return app


def _explain(error: HTTPException) -> tuple[str, int, list[tuple[str, str]]]:
    cause = error.original_exception if isinstance(error, InternalServerError) else None
    if isinstance(cause, DBAPIError) and is_outage(cause):
        error = ServiceUnavailable("The database is not available. Try again; `pipeline doctor` says what is wrong.")
    page = render_template("error.html", title=error.name, message=error.description)
    return page, error.code or 500, error.get_headers()


def _refuse(error: PipelineError) -> tuple[str, int]:
    return render_template("error.html", title="Nothing was done", message=str(error)), 422
