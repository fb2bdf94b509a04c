"""Takes back the rows of jobs that have died. Every process sweeps, so none is special."""

import os
from collections.abc import Collection
from datetime import timedelta

import structlog
from sqlalchemy import select, text
from sqlalchemy.orm import Session

from models.run import Run
from pipeline.runner.queue import SCHEDULES, queue_name
from pipeline.runner.runs import this_host

log = structlog.get_logger()

# After a restart every heartbeat is old, though the workers are well.
_DATABASE_IS_SETTLED = "pg_postmaster_start_time() < now() - :stall"

_END_SILENT_RUNS = text(f"""
    UPDATE runs SET ended_at = now(), reserved_usd = 0, stopped_because = 'Its process died or froze.'
    WHERE id IN (
        SELECT id FROM runs WHERE ended_at IS NULL AND id <> :run_id
            AND (id = ANY(:dead) OR seen_at < now() - :stall AND {_DATABASE_IS_SETTLED})
        FOR NO KEY UPDATE SKIP LOCKED
    )
""")

_DELETE_DEAD_JOBS = text(f"""
    DELETE FROM procrastinate_jobs WHERE id IN (
        SELECT job.id FROM procrastinate_jobs AS job
        LEFT JOIN procrastinate_workers AS worker ON worker.id = job.worker_id
        WHERE queue_name <> :queue AND (
            status = 'doing' AND coalesce(last_heartbeat, '-infinity') < now() - :stall AND {_DATABASE_IS_SETTLED}
            OR queue_name <> '{SCHEDULES}' AND NOT EXISTS (
                SELECT FROM runs WHERE ended_at IS NULL AND 'run-' || runs.id = queue_name
            )
        )
        FOR UPDATE OF job SKIP LOCKED
    )
""")

_GONE_JOBS = text("""
    SELECT job_id FROM (
        SELECT job_id FROM step_results WHERE state = 'running'
        UNION SELECT job_id FROM open_questions WHERE job_id IS NOT NULL
    ) AS holders
    WHERE NOT EXISTS (SELECT FROM procrastinate_jobs WHERE id = job_id)
""")

_RELEASE = text("""
    WITH closed AS (
        DELETE FROM open_questions WHERE question_hash IN (
            SELECT question_hash FROM open_questions WHERE job_id = ANY(:jobs) FOR UPDATE SKIP LOCKED
        )
    )
    UPDATE step_results SET state = 'pending', job_id = NULL, crashes = crashes + 1
    WHERE (subject_id, step) IN (
        SELECT subject_id, step FROM step_results WHERE state = 'running' AND job_id = ANY(:jobs) FOR UPDATE SKIP LOCKED
    )
""")


def sweep(session: Session, run_id: int, stall_timeout: float) -> None:
    stall = timedelta(seconds=stall_timeout)
    neighbours = session.execute(select(Run.id, Run.pid).where(Run.ended_at.is_(None), Run.host == this_host()))
    # A process on this machine is known to be dead without waiting for its heartbeat to age.
    dead = [id for id, pid in neighbours if not _is_alive(pid)]
    session.execute(_END_SILENT_RUNS, {"run_id": run_id, "dead": dead, "stall": stall})
    session.execute(_DELETE_DEAD_JOBS, {"queue": queue_name(run_id), "stall": stall})
    if jobs := list(session.scalars(_GONE_JOBS)):
        log.warning("rows_swept", rows=session.connection().execute(_RELEASE, {"jobs": jobs}).rowcount)


def surviving(session: Session, jobs: Collection[int]) -> set[int]:
    return set(session.scalars(text("SELECT id FROM procrastinate_jobs WHERE id = ANY(:jobs)"), {"jobs": list(jobs)}))


def _is_alive(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True
