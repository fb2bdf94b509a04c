"""`pipeline status`."""

from collections.abc import Sequence

import click

from models.step_result import State
from pipeline.cli.output import json_option, print_json, print_table, say
from pipeline.database import open_database
from pipeline.llm.request import current_versions
from pipeline.settings import Settings
from services.lookup import collection_ids
from services.step import ModelStep
from services.workflow.registry import Registry
from services.workflow.status import StepStatus, count_publications, failure_causes, spend_lines, step_statuses


@click.command("status")
@click.option("--collection", metavar="NAME", help="Count only the rows of this collection.")
@json_option
def command(collection: str | None, as_json: bool) -> None:
    """Count rows by step and state, failures by cause, and the money spent."""
    settings = Settings.load()
    with open_database(settings) as database, database() as session:
        ids = collection_ids(session, collection) if collection else None
        publications = count_publications(session, ids)
        steps = step_statuses(session, current_versions(Registry.load(session), settings), ids)
        failures, spend = failure_causes(session, ids), spend_lines(session)
    total, today = sum(line.cost_usd for line in spend), sum(line.today_usd for line in spend)

    if as_json:
        print_json(
            {
                "publications": publications,
                "steps": {step.entry.name: _figures(step) for step in steps},
                "failures": [{"step": step, "cause": cause, "rows": rows} for step, cause, rows in failures],
                "spend": spend,
                "cost_usd": round(total, 6),
                "today_usd": round(today, 6),
                "daily_budget_usd": settings.daily_budget,
            }
        )
        return
    say(f"{publications:,} publications\n")
    _print_steps(steps)
    if failures:
        say()
        print_table(["failed in", "cause", "rows"], failures)
    if spend:
        say()
        order = {step.entry.name: position for position, step in enumerate(steps)}
        lines = sorted(spend, key=lambda line: (order.get(line.step, len(order)), line.model))
        print_table(
            ["step", "model", "calls", "tokens in", "tokens out", "USD"],
            ([s.step, s.model, s.calls, s.input_tokens, s.output_tokens, s.cost_usd] for s in lines),
        )
    say(f"\nSpent {total:,.2f} USD in all, and {today:,.2f} of today's {settings.daily_budget:g} USD.")


def _figures(step: StepStatus) -> dict[str, float]:
    money = {"calls": step.calls, "rejected": step.rejected, "cost_usd": round(step.cost_usd, 6)}
    return {**{str(state): step.rows[state] for state in State}, "stale": step.stale, **money}


def _print_steps(steps: Sequence[StepStatus]) -> None:
    figures = [_figures(step) for step in steps]
    always = ["done", "failed", "pending"]
    shown = always + [name for name in (*State, "stale") if name not in always and any(f[name] for f in figures)]
    print_table(["step", *shown], ([s.entry.name, *map(f.get, shown)] for s, f in zip(steps, figures, strict=True)))
    for step in steps:
        asking = step.entry.step
        if isinstance(asking, ModelStep) and step.calls and (step.rejected or asking.rejections_are_watched):
            share = f"{step.rejected:,} of {step.calls:,} calls ({step.rejected / step.calls:.1%})"
            say(f"{step.entry.name} {asking.rejection} in {share}.")
