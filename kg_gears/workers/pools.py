"""The pools that need no cluster."""

from __future__ import annotations

import pickle
import queue
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Protocol

from kg_gears.errors import KgGearsError
from kg_gears.workers.process import Worker
from kg_gears.workers.tasks import Done, Setup, Task, attempt


class Pool(Protocol):
    @property
    def size(self) -> int:
        """How many tasks can run at once."""

    def submit(self, task: Task, limit: float) -> Future[Done]:
        """Runs a task for at most `limit` seconds. A `SourceError` concerns it alone; any other, every task."""

    def close(self) -> None:
        """Abandons what is still running."""


class Inline:
    """Runs each task at once, in this process. It can neither stop one nor survive a crash."""

    size = 1

    def __init__(self, state: object) -> None:
        self._state = state

    def submit(self, task: Task, limit: float) -> Future[Done]:
        future: Future[Done] = Future()
        try:
            future.set_result(Done(attempt(task, self._state)))
        except KgGearsError as error:
            future.set_exception(error)
        return future

    def close(self) -> None:
        pass


class Local:
    """Processes on this machine, each started only when the others are busy."""

    def __init__(self, setup: Setup, size: int) -> None:
        self.size = size
        pickled = pickle.dumps(setup)
        self._workers = [Worker(pickled) for _ in range(size)]
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._executor = ThreadPoolExecutor(size)

    def submit(self, task: Task, limit: float) -> Future[Done]:
        # The context holds the listener that hears of the task's progress.
        return self._executor.submit(copy_context().run, self._run, task, limit)

    def _run(self, task: Task, limit: float) -> Done:
        worker = self._idle.get()
        try:
            return worker.run(task, limit)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()
        self._executor.shutdown()
        for worker in self._workers:
            worker.release()
