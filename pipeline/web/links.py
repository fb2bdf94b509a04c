"""Fixing what a drug, disease, endpoint or toxicity links to."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pipeline.web.site import number, publication_or_404, reviewer, site, way_back
from services.reviews.queue import unlinked_terms
from services.vocabularies.corrections import correct_link, search_concepts
from services.vocabularies.links import TABLES
from services.vocabularies.spelling import Kind

pages = Blueprint("links", __name__, url_prefix="/review")


@pages.get("/terms")
def unlinked() -> str:
    with site().database() as session:
        return render_template("terms.html", kind=_kind(), kinds=TABLES, terms=unlinked_terms(session, _kind()))


@pages.get("/link")
def edit() -> str:
    term = request.args["term"]
    words = request.args.get("words") or term
    with site().database() as session:
        publication = publication_or_404(session, number("publication"))
        concepts = search_concepts(session, _kind(), words)
    return render_template(
        "link.html", kind=_kind(), term=term, words=words, concepts=concepts, publication=publication
    )


@pages.post("/link")
def save() -> ResponseReturnValue:
    if "concept" not in request.form:
        abort(400, "Choose what the term means, or that it means none of these.")
    with site().database.begin() as session:
        id = publication_or_404(session, number("publication")).id
        only = None if request.form.get("scope") == "all" else id
        correct_link(
            session, _kind(), request.form["term"], number("concept") or None, by=reviewer(), publication_id=only
        )
    return redirect(way_back(url_for("publications.show", id=id, _anchor="terms")), 303)


def _kind() -> Kind:
    kind = request.values.get("kind", "drug")
    return kind if kind in TABLES else abort(404, "There is no such kind of term.")
