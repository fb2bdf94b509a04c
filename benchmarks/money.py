"""Rate limits and budgets across three workers, the accuracy of `--dry-run`, and what the lean workflow saves."""

import json
import subprocess
import time
from contextlib import contextmanager

from benchmarks.rig import open_rig, parser

STEP = "classify_publications"
REQUESTS_PER_MINUTE, TOKENS_PER_MINUTE, TOKENS_A_REQUEST = 5_000, 40_000_000, 25_000
TERM_STEPS = [
    *("link_publication_drugs", "classify_adverse_events"),
    *("llm_classify_publication_endpoints_domains", "llm_match_publication_endpoints"),
]
# A paper that code or an earlier answer spared a step's call is charged that step's mean call.
WITH_A_CALL_FOR_EVERY_PAPER = """
    WITH asked AS (
        SELECT row.step, row.subject_id, sum(cost_usd) AS usd
        FROM step_results AS row, unnest(questions) AS question JOIN llm_calls ON question_hash = question GROUP BY 1, 2
    )
    SELECT sum(coalesce(usd, (SELECT avg(cost_usd) FROM llm_calls WHERE step = row.step)))
    FROM step_results AS row LEFT JOIN asked USING (step, subject_id) WHERE state IN ('done', 'skipped')
"""


@contextmanager
def three_workers(rig, name):
    rig.use(name, copy_of="ready")
    workers = [rig.start("worker", STEP, stderr=subprocess.DEVNULL) for _ in range(3)]
    try:
        yield
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.wait()


def rate_limit(rig):
    limits = {"requests_per_minute": REQUESTS_PER_MINUTE, "tokens_per_minute": TOKENS_PER_MINUTE}
    with rig.model(latency=0.5, **limits) as report:
        with three_workers(rig, "limited"):
            time.sleep(85)
        counts = report()
    times, allowance = counts["times"], TOKENS_PER_MINUTE / TOKENS_A_REQUEST
    used = sum(times[0] + 15 <= moment < times[0] + 75 for moment in times)
    print(f"rate limit: {used / allowance:.1%} used; {counts.get('refused', 0)} of {counts['requests']} refused")


def budget(rig):
    limit = rig.sql("SELECT sum(cost_usd) FROM spend")[0][0] + 2
    rig.environment["PIPELINE_DAILY_BUDGET"] = str(limit)
    with rig.model(latency=0.05), three_workers(rig, "budgeted"):
        time.sleep(20)
    rig.environment["PIPELINE_DAILY_BUDGET"] = "1000000"
    spent, failed = rig.sql(
        "SELECT sum(cost_usd), (SELECT count(*) FROM step_results WHERE state = 'failed') FROM llm_calls"
    )[0]
    print(f"budget: {spent - limit + 2:.3f} of 2 USD spent, {failed} rows failed, {rig.unsettled()} left")


def dry_run(rig, publications):
    rig.use("priced")
    rig.add(publications)
    with rig.model():
        rig.run("run", "publications", "--limit", 100)
        priced = json.loads(rig.run("run", "publications", "--dry-run", "--json")[0])
        billed = json.loads(rig.run("run", "publications", "--json")[0])
    print(f"dry run after 100 publications: {priced['live_usd']:.2f} USD; the bill: {billed['cost_usd']:.2f} USD")


def saving(rig):
    """On the abstracts themselves, not on copies, whose terms would all have been seen."""
    costs = {}
    for workflow, *options in (("publications",), ("publications_lean", "--batch")):
        rig.use(workflow)
        rig.add(len(rig.abstracts))
        with rig.model():
            costs[workflow] = json.loads(rig.run("run", workflow, *options, "--json")[0])["cost_usd"]
        if not options:
            (every_paper,) = rig.sql(WITH_A_CALL_FOR_EVERY_PAPER)[0]
    (for_terms,) = rig.sql("SELECT sum(cost_usd) FROM llm_calls WHERE step = ANY(%s)", TERM_STEPS)[0]
    live, lean = costs.values()
    print(f"18 steps live: {every_paper:.3f} USD with a call for every paper, {live:.3f} USD as they run")
    print(
        f"lean in batches: {lean / every_paper:.1%} of the first, {(lean - for_terms) / every_paper:.1%} on seen terms"
    )


def main():
    options = parser(__doc__, publications=4_000)
    options.add_argument("--only", choices=["fleet", "dry-run", "saving"])
    arguments = options.parse_args()
    with open_rig(arguments) as rig:
        if arguments.only in (None, "fleet"):
            rig.use("ready")
            rig.prepare_main_step(arguments.publications)
            rig.use("unspent", copy_of="ready")
            budget(rig)
            rate_limit(rig)
        if arguments.only in (None, "dry-run"):
            dry_run(rig, arguments.publications // 4)
        if arguments.only in (None, "saving"):
            saving(rig)


if __name__ == "__main__":
    main()
