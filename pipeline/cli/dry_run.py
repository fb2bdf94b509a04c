"""What `pipeline run --dry-run` prints."""

from collections.abc import Mapping
from dataclasses import astuple, fields

from pipeline.cli.output import print_json, print_table, say
from pipeline.runner.estimate import Estimate


def print_estimates(estimates: Mapping[str, Estimate], *, stale: bool, as_json: bool) -> None:
    totals = {field.name: sum(getattr(e, field.name) for e in estimates.values()) for field in fields(Estimate)}
    if as_json:
        print_json({"dry_run": True, "steps": estimates, **totals, "cost_usd": totals["live_usd"]})
        return
    due = {name: estimate for name, estimate in estimates.items() if estimate.rows}
    if not due:
        say("Nothing would be bought: no row is pending.")
        return
    header = ["step", "rows", "calls", "tokens in", "tokens out", "USD live", "USD batch", "past calls"]
    print_table(header, [*([name, *astuple(estimate)] for name, estimate in due.items()), ["total", *totals.values()]])
    if any(not estimate.known_calls for estimate in due.values()):
        say(
            "A step with no past calls is a guess, and takes every paper to pass its gates. Run with --limit 100 first."
        )
    if stale:
        say("Later steps are priced as if every answer changed; where one stays the same they are free.")
    say("No model was called.")
