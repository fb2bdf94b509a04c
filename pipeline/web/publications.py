"""A publication beside its facts, and what each step asked and was told."""

from flask import Blueprint, abort, render_template, request

from pipeline.llm.request import current_versions, question_hash
from pipeline.web.passages import pieces
from pipeline.web.site import number, publication_or_404, site
from services.appraisal.results import counterfactuals_of, pico_of
from services.evidence.publications import Reading, list_publications, questions_of
from services.lookup import remarks
from services.reviews.queue import decisions, links_of
from services.workflow.explain import calls_of, standings
from services.workflow.registry import Registry

pages = Blueprint("publications", __name__, url_prefix="/publications")


@pages.get("")
def index() -> str:
    failed = request.args.get("failed")
    with site().database() as session:
        rows, has_more = list_publications(session, number("before"), failed)
    return render_template("publications.html", rows=rows, has_more=has_more, failed=failed)


@pages.get("/<int:id>")
def show(id: int) -> str:
    with site().database() as session:
        publication = publication_or_404(session, id)
        reading = Reading.of(session, publication)
        chosen = request.args.get("fact") or next((fact["key"] for fact in reading.facts), None)
        pico, counterfactuals = pico_of(session, id), counterfactuals_of(session, id)
        return render_template(
            "publication.html",
            publication=publication,
            reading=reading,
            chosen=chosen,
            pieces=pieces(publication.abstract or "", reading.facts, reading.uncovered, chosen),
            remarks=remarks(publication),
            links=links_of(session, id),
            decisions=decisions(session, id),
            steps=standings(session, publication, current_versions(Registry.load(session), site().settings)),
            pico=pico and pico.without_flagged(),
            counterfactuals=counterfactuals and counterfactuals.without_flagged(),
        )


@pages.get("/<int:id>/steps/<name>")
def step(id: int, name: str) -> str:
    with site().database() as session:
        publication, registry = publication_or_404(session, id), Registry.load(session)
        versions = current_versions(registry, site().settings)
        standing = next((each for each in standings(session, publication, versions) if each.step == name), None)
        if not standing:
            abort(404, "No step of that name is in use.")
        calls = [call for call in calls_of(session, publication) if call.step == name]
        # The log keeps a question's hash, by which the text that is worked out again is known to be the one sent.
        questions = questions_of(session, registry[name].step, publication) if calls else []
        asked = {call.question_hash for call in calls}
        return render_template(
            "step.html",
            publication=publication,
            entry=registry[name],
            standing=standing,
            version=versions.get(name),
            calls=calls,
            shown=[each.text for each in questions if question_hash(name, each.text, each.images) in asked],
        )
