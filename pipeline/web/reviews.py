"""The forms that decide on facts."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pipeline.web.passages import pieces
from pipeline.web.site import publication_or_404, reviewer, site, way_back
from services.errors import PipelineError
from services.evidence.publications import Reading
from services.reviews.decisions import FailedChecks, Review, stamp
from services.reviews.fields import FIELDS, as_typed

pages = Blueprint("reviews", __name__, url_prefix="/publications/<int:id>")


@pages.post("/facts/<key>/<any(accept, reject, undo):action>")
def decide(id: int, key: str, action: str) -> ResponseReturnValue:
    with _review(id) as review:
        review.require_unchanged(request.form.get("seen", ""), key)
        getattr(review, action)(key)
    return _go_back(id, key)


@pages.post("/sign-off")
def sign_off(id: int) -> ResponseReturnValue:
    with _review(id) as review:
        review.require_unchanged(request.form.get("seen", ""))
        review.sign_off()
    return _go_back(id)


@pages.get("/facts/new", defaults={"key": None})
@pages.get("/facts/<key>")
def edit(id: int, key: str | None) -> str:
    return _form(id, key)


@pages.post("/facts/new", defaults={"key": None})
@pages.post("/facts/<key>")
def save(id: int, key: str | None) -> ResponseReturnValue:
    try:
        with _review(id) as review:
            if key:
                review.require_unchanged(request.form.get("seen", ""), key)
            kind = review.facts[key]["kind"] if key else _kind()
            saved = review.save(kind, request.form, key, insist="insist" in request.form)
    except PipelineError as error:
        return _form(id, key, request.form, error), 422
    return _go_back(id, saved)


@contextmanager
def _review(id: int) -> Iterator[Review]:
    with site().database.begin() as session:
        yield Review(session, publication_or_404(session, id).id, reviewer())


def _form(id: int, key: str | None, typed: Mapping[str, str] | None = None, error: PipelineError | None = None) -> str:
    with site().database() as session:
        publication = publication_or_404(session, id)
        reading = Reading.of(session, publication)
    fact = next((fact for fact in reading.facts if fact["key"] == key), None)
    if key and not fact:
        abort(404, "The publication no longer has that fact.")
    kind = fact["kind"] if fact else _kind()
    return render_template(
        "fact.html",
        publication=publication,
        reading=reading,
        pieces=pieces(publication.abstract or "", reading.facts, reading.uncovered, key),
        fact=fact,
        seen=stamp(fact) if fact else "",
        kind=kind,
        fields=FIELDS,
        typed=typed or {**as_typed(kind, fact or reading.shared), "quote": (fact or request.args).get("quote", "")},
        error=error,
        may_insist=isinstance(error, FailedChecks),
    )


def _kind() -> str:
    kind = request.args.get("kind", "measurement")
    return kind if kind in FIELDS else abort(404, "There is no such kind of fact.")


def _go_back(id: int, key: str | None = None) -> ResponseReturnValue:
    return redirect(way_back(url_for("publications.show", id=id, fact=key)), 303)
