"""The funnel through the steps, failures, spend and workers; retry and pause."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pipeline.llm.request import current_versions
from pipeline.web.recount import Counted
from pipeline.web.site import Site, site
from services.workflow.configure import pause
from services.workflow.registry import Registry
from services.workflow.reopen import retry
from services.workflow.status import count_publications, failure_causes, recent_runs, spend_lines, step_statuses

pages = Blueprint("operations", __name__, url_prefix="/operations")


@pages.get("")
def index() -> str:
    counted = site().recount.latest(partial(_count, site()))
    with site().database() as session:
        return render_template(
            "operations.html",
            counted=counted,
            entries=[entry for entry in Registry.load(session) if entry.settings.in_use],
            failures=failure_causes(session),
            spend=spend_lines(session),
            runs=recent_runs(session, site().settings.stall_timeout),
            daily_budget=site().settings.daily_budget,
        )


@pages.post("/<any(pause, resume):action>")
def switch(action: str) -> ResponseReturnValue:
    with site().database.begin() as session:
        pause(session, request.form.get("step"), action == "pause")
    return redirect(url_for(".index"), 303)


@pages.post("/retry")
def retry_failed() -> ResponseReturnValue:
    with site().database.begin() as session:
        retry(session, Registry.load(session)[request.form["step"]].name)
    return redirect(url_for(".index"), 303)


def _count(site: Site) -> Counted:
    with site.slow_database() as session:
        versions = current_versions(Registry.load(session), site.settings)
        return Counted(
            count_publications(session), {each.entry.name: each for each in step_statuses(session, versions)}
        )
