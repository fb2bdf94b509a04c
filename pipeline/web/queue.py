"""The review queue."""

from flask import Blueprint, render_template

from pipeline.web.site import number, reviewer, site
from services.reviews.queue import count_flagged, decisions, flagged_facts, last_decision, link_fixes, uncovered_results

pages = Blueprint("queue", __name__, url_prefix="/review")


@pages.get("")
def flagged() -> str:
    with site().database() as session:
        waiting, last = flagged_facts(session, number("after")), last_decision(session, reviewer())
        return render_template("flagged.html", waiting=waiting, last=last, flagged=count_flagged(session))


@pages.get("/uncovered")
def uncovered() -> str:
    with site().database() as session:
        return render_template("uncovered.html", waiting=uncovered_results(session, number("after")))


@pages.get("/decisions")
def decided() -> str:
    with site().database() as session:
        return render_template("decisions.html", decisions=decisions(session), fixes=link_fixes(session))
