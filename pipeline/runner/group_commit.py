"""Gathers writes and commits them together, which is several times faster than a commit each."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")

INTERVAL = 0.05


class GroupCommit(Generic[T]):
    def __init__(self, commit: Callable[[list[T]], Awaitable[None]]) -> None:
        self._commit = commit
        self._waiting: list[T] = []
        self._added = self._committed = 0
        self._arrival = asyncio.Event()
        self._progress = asyncio.Condition()

    @property
    def backlog(self) -> int:
        return self._added - self._committed

    def add(self, item: T) -> None:
        self._waiting.append(item)
        self._added += 1
        self._arrival.set()

    async def flush(self) -> None:
        """Waits until all that has been added so far is committed."""
        target = self._added
        async with self._progress:
            await self._progress.wait_for(lambda: self._committed >= target)

    async def run(self) -> None:
        loop, last = asyncio.get_running_loop(), 0.0
        while True:
            await self._arrival.wait()
            await asyncio.sleep(max(last + INTERVAL - loop.time(), 0))
            self._arrival.clear()
            group, self._waiting, last = self._waiting, [], loop.time()
            await self._commit(group)
            self._committed += len(group)
            async with self._progress:
                self._progress.notify_all()
