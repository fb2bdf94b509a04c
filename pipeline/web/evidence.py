"""The evidence search and its downloads."""

from contextlib import suppress
from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session
from werkzeug import Response

from pipeline.web.forest import Forest
from pipeline.web.site import number, site
from services.errors import PipelineError
from services.evidence.filters import HELP, INCLUDABLE, LINES, Filters
from services.evidence.search import search
from services.evidence.selection import Selection
from services.evidence.trials import find_trial
from services.exports.evidence import EvidenceExport
from services.lookup import collection_names, find_publication
from services.publications.registry_ids import canonical_registry_id

pages = Blueprint("evidence", __name__)

_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/jsonl",
}


@pages.get("/")
def index() -> ResponseReturnValue:
    filters = _filters()
    with site().database() as session:
        if named := _page_named(session, filters.given.get("search", "")):
            return redirect(named)
        found, collections = search(session, Selection(session, filters), number("start")), collection_names(session)
    return render_template(
        "evidence.html",
        filters=filters,
        query=partial(_query, filters),
        found=found,
        forest=Forest(found.hazard_ratios),
        collections=collections,
        help=HELP,
        lines=LINES,
        includable=INCLUDABLE,
    )


@pages.get("/evidence.<any(csv, xlsx, jsonl):format_>")
def download(format_: str) -> Response:
    downloads = site().downloads
    if not downloads.acquire(blocking=False):
        abort(503, "Other downloads are under way. Try again when one has finished.")
    try:
        response = Response(EvidenceExport(site().slow_database, _filters()).chunks(format_), mimetype=_TYPES[format_])
    except BaseException:
        downloads.release()
        raise
    response.call_on_close(downloads.release)
    response.headers["Content-Disposition"] = f"attachment; filename=evidence.{format_}"
    return response


@pages.get("/trials/<path:registry_id>")
def trial(registry_id: str) -> str:
    with site().database() as session:
        found = find_trial(session, registry_id) or abort(404, "No publication here reports that trial.")
    return render_template("trial.html", trial=found)


def _filters() -> Filters:
    return Filters.of(request.args, request.args.getlist("include"))


def _query(filters: Filters, *include: str, **more: int) -> str:
    """`url_for` cannot make it, as "endpoint" is the name of its own argument."""
    return "?" + urlencode({**filters.given, "include": sorted({*filters.include, *include}), **more}, doseq=True)


def _page_named(session: Session, typed: str) -> str | None:
    """An identifier typed as the search leads straight to its page. A short number is a word, not a row id."""
    if registry_id := canonical_registry_id(typed):
        return url_for(".trial", registry_id=registry_id)
    if typed and not (typed.isdecimal() and len(typed) < 5):
        with suppress(PipelineError):
            return url_for("publications.show", id=find_publication(session, typed).id)
    return None
