"""instructor under asyncio, on the SDK's quicker transport, writing to a file."""

import asyncio
from pathlib import Path

import instructor
from openai import AsyncOpenAI, DefaultAioHttpClient

from benchmarks.peers.task import BODIES, CONCURRENCY, Results, timed


async def main():
    client = instructor.from_openai(AsyncOpenAI(http_client=DefaultAioHttpClient()), mode=instructor.Mode.JSON_SCHEMA)
    slots = asyncio.Semaphore(CONCURRENCY)

    async def do(body):
        async with slots:
            answer = await client.create(model=body["model"], messages=body["messages"], response_model=Results)
        done.append(file.write(answer.model_dump_json() + "\n"))

    with timed() as done, Path("instructor.jsonl").open("w") as file:
        await asyncio.gather(*map(do, BODIES))


asyncio.run(main())
