"""Procrastinate, which dispatches jobs, keeps worker heartbeats and runs schedules."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import procrastinate
import structlog
from psycopg.errors import RaiseException

from pipeline.database.connection import CONNECTION_OPTIONS
from pipeline.runner.link import Link

log = structlog.get_logger()

SCHEDULES = "schedules"


def queue_name(run_id: int) -> str:
    return f"run-{run_id}"


class _Connector(procrastinate.PsycopgConnector):
    """Holds one connection, outlasts an outage, and needs no LISTEN, which PgBouncer does not pass on."""

    def __init__(self, url: str, link: Link) -> None:
        super().__init__(
            conninfo=url, min_size=1, max_size=1, timeout=3, reconnect_timeout=3, kwargs=CONNECTION_OPTIONS
        )
        self._link = link
        self.notify: Any = None

    async def listen_notify(self, on_notification: Any, channels: Any) -> None:
        """Only this process defers to its queue, so it can tell its worker directly."""
        self.notify = on_notification
        await asyncio.Event().wait()

    async def execute_query_async(self, query: Any, **arguments: Any) -> None:
        try:
            await self._link.retrying()(super().execute_query_async, query, **arguments)
        except procrastinate.exceptions.ConnectorException as error:
            # Finishing a job that was swept raises, and there is nothing left to do about it.
            if not isinstance(error.__cause__, RaiseException):
                raise

    async def execute_query_one_async(self, query: Any, **arguments: Any) -> dict[str, Any]:
        return await self._link.retrying()(super().execute_query_one_async, query, **arguments)

    async def execute_query_all_async(self, query: Any, **arguments: Any) -> list[dict[str, Any]]:
        return await self._link.retrying()(super().execute_query_all_async, query, **arguments)


class Queue:
    """This process's own queue. A job is never retried: it would keep its id, and two workers would own its rows."""

    def __init__(self, url: str, link: Link, run_id: int, do_page: Callable[[int, int], Awaitable[None]]) -> None:
        """`do_page` is given the job's id and the ticket that it was deferred with."""
        self._connector = _Connector(url, link)
        self.app = procrastinate.App(connector=self._connector)
        self._names = [queue_name(run_id)]

        @self.app.task(name="do_page", queue=queue_name(run_id), pass_context=True)
        async def task(context: procrastinate.JobContext, ticket: int) -> None:
            assert context.job.id
            await do_page(context.job.id, ticket)

        self._task = task

    def schedule(self, name: str, cron: str, work: Callable[[], None]) -> None:
        """Has one process of the fleet do the work at those times. It must bear being cut short by a shutdown.

        Raises ValueError for a line that names no time.
        """

        def guarded() -> None:
            try:
                work()
            except Exception as error:
                log.error("schedule_failed", schedule=name, cause=type(error).__name__)

        @self.app.periodic(cron=cron)
        @self.app.task(name=name, queue=SCHEDULES, lock=name, queueing_lock=name)
        async def task(timestamp: int) -> None:
            # Unlike an executor's thread, a daemon does not hold up the exit.
            thread = threading.Thread(target=guarded, daemon=True)
            thread.start()
            while thread.is_alive():
                await asyncio.sleep(0.2)

        # Procrastinate reads the line only in its worker, which a bad one would end again and again.
        self.app.periodic_registry.periodic_tasks[name, ""].croniter.get_next(float)
        self._names = [self._names[0], SCHEDULES]

    async def defer(self, tickets: Sequence[int]) -> None:
        jobs: list[dict[str, Any]] = [{"ticket": ticket} for ticket in tickets]
        await self._task.batch_defer_async(*jobs)
        if self._connector.notify:
            await self._connector.notify(channel=self._names[0], payload='{"type": "job_inserted", "job_id": 0}')

    async def serve(self, heartbeat: float) -> None:
        """Until cancelled."""
        while True:
            try:
                await self.app.run_worker_async(
                    queues=self._names,
                    # The dispatcher defers only what it can start.
                    concurrency=10_000,
                    fetch_job_polling_interval=0.2,
                    abort_job_polling_interval=3_600,
                    update_heartbeat_interval=heartbeat,
                    # A frozen worker keeps its row, and so can carry on when it wakes.
                    stalled_worker_timeout=86_400,
                    shutdown_graceful_timeout=0.5,
                    delete_jobs="always",
                    install_signal_handlers=False,
                )
            except procrastinate.exceptions.ConnectorException as error:
                log.warning("queue_restarting", cause=type(error.__cause__).__name__)
            task = asyncio.current_task()
            if task and task.cancelling():
                return
            await asyncio.sleep(1)
