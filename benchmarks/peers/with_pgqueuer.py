"""PgQueuer on asyncpg, a job a row, storing each answer in PostgreSQL. The last argument is `parse` or `tuned`."""

import asyncio
import gc
import os
import sys

import asyncpg
import httpx2
import orjson
from openai import AsyncOpenAI, DefaultAioHttpClient
from pgqueuer import AsyncpgDriver, Queries, QueueManager

from benchmarks.peers.task import BODIES, CONCURRENCY, Results, timed

IS_TUNED = sys.argv[-1] == "tuned"


async def ask(client, body):
    if IS_TUNED:
        reply = await client.post("/chat/completions", cast_to=httpx2.Response, content=orjson.dumps(body))
        return Results.model_validate_json(orjson.loads(reply.content)["choices"][0]["message"]["content"])
    reply = await client.chat.completions.parse(model=body["model"], messages=body["messages"], response_format=Results)
    return reply.choices[0].message.parsed


async def main():
    url = os.environ["DATABASE_URL"]
    pool, queries = await asyncpg.create_pool(url, max_size=10), Queries(AsyncpgDriver(await asyncpg.connect(url)))
    if await pool.fetchval("SELECT to_regclass('pgqueuer')"):
        await queries.uninstall()
    await queries.install()
    await pool.execute("CREATE TABLE IF NOT EXISTS peer_answers (row int, answer jsonb)")
    rows = range(len(BODIES))
    await queries.enqueue(["ask"] * len(rows), [str(row).encode() for row in rows], [0] * len(rows))
    client, manager = AsyncOpenAI(http_client=DefaultAioHttpClient()), QueueManager(queries)
    slots, finished = asyncio.Semaphore(CONCURRENCY), asyncio.Event()

    @manager.entrypoint("ask")
    async def do(job):
        async with slots:
            answer = await ask(client, BODIES[int(job.payload)])
        await pool.execute("INSERT INTO peer_answers VALUES ($1, $2)", int(job.payload), answer.model_dump_json())
        done.append(job.id)
        if len(done) == len(rows):
            finished.set()

    if IS_TUNED:
        gc.set_threshold(50_000, 20, 50)
    with timed() as done:
        running = asyncio.create_task(manager.run(batch_size=50, max_concurrent_tasks=CONCURRENCY + 200))
        await asyncio.wait_for(finished.wait(), 600)
    manager.shutdown.set()
    await running


asyncio.run(main())
