"""A pool of worker processes that can be killed. A hang, a death or an exception costs one answer.

Workers are fresh interpreters, so they never import the caller's script. This module imports
little, so that a worker can be starting while its parent is still importing the rest.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Container, Hashable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, Self

from solvers.pool.worker import STARTED, receive, send

_BOOT = (
    "import sys; sys.path.insert(0, sys.argv[1]); import certificates, solvers; del sys.path[0]; "
    "from solvers.pool.worker import serve; serve(sys.argv[2] == 'True')"
)
_MOST_BY_DEFAULT = 4
_MEMORY = 700 * 2**20
"""For up to four workers together, which leaves the parent its share of 1 GB."""
_TICK = 0.05
_START_SECONDS = 120.0
_UNWATCHED_SECONDS = 0.6
"""No worker can fill the memory this soon, and most proofs are over before psutil is needed."""


class Task(NamedTuple):
    """A call of `module:function`, with the arguments and then the values of `shared`."""

    tag: Hashable
    function: str
    arguments: tuple[Any, ...]
    seconds: float
    shared: Mapping[str, Any] = {}
    """Large values under names that always mean the same. Each goes to a worker only once."""
    searches: bool = True
    """Whether a worker that is started for it should first import the prover and z3."""


class Answer(NamedTuple):
    tag: Hashable
    value: Any
    failure: str | None
    """Why there is no value."""
    seconds: float


def default_size() -> int:
    """A worker for each core that this process may use, up to what fits in the memory."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, _MOST_BY_DEFAULT)


class _Worker:
    def __init__(
        self, replies: "SimpleQueue[tuple[_Worker, bytes | None]]", searches: bool
    ) -> None:
        folder = os.path.dirname(os.path.abspath(__file__))  # noqa: PTH100, PTH120
        root = os.path.dirname(os.path.dirname(folder))  # noqa: PTH120
        paths = filter(os.path.isabs, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        settings = {"PYTHONPATH": os.pathsep.join(paths), "PYTHONHASHSEED": "0"}
        settings |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        # Else glibc returns each z3 context's memory to the system, which doubles a query's time.
        settings |= {"MALLOC_TRIM_THRESHOLD_": str(2**26), "MALLOC_MMAP_THRESHOLD_": str(2**24)}
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, root, str(searches)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,  # z3 looks for its library in the current folder too
            env={**os.environ, **settings},
            start_new_session=True,  # Ctrl-C is for the parent, which then ends its workers
        )
        self.task: Task | None = None
        self.since, self.has_started = time.monotonic(), False
        self.holds: set[str] = set()
        self._replies = replies
        self._ask(None)

    def begin(self, task: Task) -> None:
        fresh = {key: value for key, value in task.shared.items() if key not in self.holds}
        request = pickle.dumps((task.function, task.arguments, task.seconds, [*task.shared], fresh))
        self.holds.update(fresh)
        self.task, self.since = task, time.monotonic()
        self._ask(request)

    def _ask(self, request: bytes | None) -> None:
        # Windows cannot poll pipes, and a write to a stuck worker must not block the pool.
        threading.Thread(target=self._exchange, args=(request,), daemon=True).start()

    def _exchange(self, request: bytes | None) -> None:
        reply = None
        with suppress(OSError, ValueError):
            if self.process.stdin and self.process.stdout:
                if request:
                    send(self.process.stdin, request)
                reply = receive(self.process.stdout)
        self._replies.put((self, reply))

    def family(self) -> list[Any]:
        """On Windows, a virtual environment's python is a launcher with the real one as child."""
        import psutil

        process = psutil.Process(self.process.pid)
        return [process, *process.children()] if sys.platform == "win32" else [process]

    def memory(self) -> int:
        import psutil

        with suppress(psutil.Error):
            return sum(process.memory_info().rss for process in self.family())
        return 0

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        for stream in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                if stream:
                    stream.close()


class Pool:
    """Submit tasks, and take their answers as they come. Leaving the `with` ends every worker.

    A task goes to the first worker that has started and is free, and its clock runs from then.
    """

    def __init__(self, size: int | None = None, memory: int | None = None) -> None:
        self._size = size or default_size()
        self._memory = memory or _MEMORY * max(self._size, _MOST_BY_DEFAULT) // _MOST_BY_DEFAULT
        self._workers: list[_Worker] = []
        self._waiting: deque[Task] = deque()
        self._replies: SimpleQueue[tuple[_Worker, bytes | None]] = SimpleQueue()
        self._watched_from = time.monotonic() + _UNWATCHED_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._waiting.clear()
        for worker in self._workers:
            worker.process.kill()
        while self._workers:
            self._workers.pop().end()

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or any(worker.task for worker in self._workers)

    @property
    def is_starting(self) -> bool:
        """Whether no worker is ready yet."""
        return not any(worker.has_started for worker in self._workers)

    def warm(self) -> None:
        """Start a worker ahead of its first task."""
        if not self._workers:
            self._workers.append(_Worker(self._replies, searches=True))

    def submit(self, task: Task) -> None:
        self._waiting.append(task)
        self._dispatch()

    def cancel(self, tags: Container[Hashable]) -> None:
        """Forget these tasks, and end the workers that are on them."""
        self._waiting = deque(task for task in self._waiting if task.tag not in tags)
        for worker in [w for w in self._workers if w.task and w.task.tag in tags]:
            self._dismiss(worker)

    def take(self, until: float | None = None) -> Answer | None:
        """The next answer. None if no task is left, or once `time.monotonic()` reaches `until`."""
        while self.busy:
            self._dispatch()
            left = _TICK if until is None else until - time.monotonic()
            answer = self._enforce_limits() or self._collect(max(0.0, min(left, _TICK)))
            if answer or left <= 0:
                self._dispatch()
                return answer
        return None

    def _dispatch(self) -> None:
        for worker in [w for w in self._workers if w.has_started and not w.task]:
            if worker.process.poll() is not None:
                self._dismiss(worker)
            elif self._waiting:
                worker.begin(self._waiting.popleft())
        wanted = len(self._waiting) + sum(bool(worker.task) for worker in self._workers)
        while len(self._workers) < min(wanted, self._size):
            self._workers.append(_Worker(self._replies, self._waiting[-1].searches))

    def _collect(self, seconds: float) -> Answer | None:
        try:
            worker, reply = self._replies.get(timeout=seconds)
        except Empty:
            return None
        if worker not in self._workers:
            return None
        if reply is None:
            return self._fail(worker, "the solver's process died")
        if reply == STARTED or worker.task is None:
            worker.has_started = True
            return None
        task, worker.task = worker.task, None
        spent = time.monotonic() - worker.since
        value, failure = pickle.loads(reply)
        # An exception may have left anything behind, and terms are never freed.
        share = self._memory // max(self._size, 3)
        if failure or (self._is_watching and worker.memory() > share):
            self._dismiss(worker)
        return Answer(task.tag, value, failure, spent)

    @property
    def _is_watching(self) -> bool:
        return time.monotonic() >= self._watched_from

    def _enforce_limits(self) -> Answer | None:
        now = time.monotonic()
        for worker in self._workers:
            allowed = worker.task.seconds if worker.task else _START_SECONDS
            is_due = worker.task or not worker.has_started
            if is_due and now - worker.since > allowed and self._replies.empty():
                return self._fail(worker, "the solver was stopped: it ran out of time")
        if self._is_watching:
            sizes = {worker: worker.memory() for worker in self._workers}
            if sum(sizes.values()) > self._memory:
                largest = max(sizes, key=sizes.__getitem__)
                return self._fail(largest, "the solver was stopped: it ran out of memory")
        return None

    def _fail(self, worker: _Worker, failure: str) -> Answer | None:
        task = worker.task
        if not worker.has_started and self._waiting:  # else its successors could fail for ever
            task = self._waiting.popleft()
        self._dismiss(worker)
        return Answer(task.tag, None, failure, time.monotonic() - worker.since) if task else None

    def _dismiss(self, worker: _Worker) -> None:
        worker.task = None
        worker.end()
        self._workers.remove(worker)
