import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from solvers.pool.runner import Pool, Task


def run(pool, function, *arguments, seconds=60, shared=None):
    pool.submit(Task("task", function, arguments, seconds, shared or {}))
    return pool.take()


def has_ended(pid):
    """Waits for it. An orphan stays a zombie until something adopts it."""
    for _ in range(600):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


@pytest.fixture
def pool():
    with Pool(1) as pool:
        yield pool


def test_every_task_is_answered_under_its_own_tag():
    with Pool(2) as pool:
        for n in range(20):
            pool.submit(Task(n, "operator:mul", (n, n), 60))
        answers = {answer.tag: answer.value for answer in iter(pool.take, None)}
    assert answers == {n: n * n for n in range(20)}


@pytest.mark.parametrize(
    ("function", "arguments", "seconds", "why"),
    [
        ("time:sleep", (600,), 0.5, "out of time"),
        ("builtins:pow", (9, 9**9), 0.5, "out of time"),
        ("os:_exit", (1,), 60, "died"),
        ("sys:exit", (), 60, "died"),
        ("operator:truediv", (1, 0), 60, "ZeroDivisionError"),
        ("threading:Lock", (), 60, "pickle"),
    ],
)
def test_a_failure_costs_one_answer(pool, function, arguments, seconds, why):
    assert why in run(pool, function, *arguments, seconds=seconds).failure
    assert run(pool, "operator:add", 1, 2).value == 3


def test_a_worker_that_fills_the_memory_is_stopped():
    with Pool(1, memory=150 * 2**20) as pool:
        hoard = "import time; kept = b'x' * 200 * 2**20; time.sleep(600)"
        assert "out of memory" in run(pool, "builtins:exec", hoard).failure
        assert run(pool, "operator:add", 1, 2).value == 3


def test_what_a_worker_prints_is_not_taken_for_an_answer(pool):
    assert run(pool, "os:write", 1, b"noise").value == 5


class Counted:
    pickled = 0

    def __reduce__(self):
        Counted.pickled += 1
        return int, (7,)


def test_a_shared_value_goes_once_to_each_worker(pool):
    shared = {"seven": Counted()}
    assert [run(pool, "operator:add", n, shared=shared).value for n in (1, 2)] == [8, 9]
    assert Counted.pickled == 1
    run(pool, "os:_exit", 1)
    assert run(pool, "operator:add", 3, shared=shared).value == 10


def test_a_cancelled_task_is_never_answered(pool):
    pool.submit(Task("slow", "time:sleep", (600,), 600))
    pool.submit(Task("quick", "operator:neg", (1,), 60))
    assert pool.take(until=time.monotonic()) is None
    pool.cancel(["slow"])
    assert [answer.tag for answer in iter(pool.take, None)] == ["quick"]


def test_leaving_the_pool_ends_its_workers():
    with Pool(1) as pool:
        pid = run(pool, "os:getpid").value
        pool.submit(Task("slow", "time:sleep", (600,), 600))
    assert has_ended(pid)


def test_a_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    for name in ("pickle", "z3", "solvers"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", ".")
    with Pool(1) as pool:
        assert run(pool, "z3:get_version_string").failure is None


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_its_parent(name):
    script = """
import signal
from solvers.pool.runner import Pool, Task
signal.signal(signal.SIGINT, signal.default_int_handler)
with Pool(1) as pool:
    pool.submit(Task(0, "os:getpid", (), 60))
    pool.submit(Task(1, "time:sleep", (600,), 600))
    print(pool.take().value, flush=True)
    pool.take()
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        worker = int(parent.stdout.readline())
        parent.send_signal(getattr(signal, name))
    assert has_ended(worker)
