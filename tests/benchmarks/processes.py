"""Time a whole process, and weigh it together with its workers."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

CLAIMS = [sys.executable, "-m", "claims"]
GIGABYTE = 1000
EASY = """
import z3
x, y = z3.Reals("x y")
solver = z3.Solver()
solver.add(z3.Not(x*x + y*y >= 2*x*y))
print(solver.check())
"""
"""z3's easy process, the yardstick of start-up."""

# An installed package has its bytecode. A checkout has it from its second run on, if allowed.
_BYTECODE = tempfile.TemporaryDirectory()
_ENVIRONMENT = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _BYTECODE.name}


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    seconds: float
    megabytes: float


def measured(command, limit=None, folder=None):
    """Memory is the largest sum of resident sizes, sampled every 50 ms."""
    started, sizes, done = time.perf_counter(), [0], threading.Event()
    process = psutil.Popen(command, stdout=subprocess.PIPE, text=True, env=_ENVIRONMENT, cwd=folder)

    def watch():
        while not done.wait(0.05):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                sizes.append(sum(member.memory_info().rss for member in family))
                if limit and time.perf_counter() - started > limit:
                    process.kill()

    threading.Thread(target=watch, daemon=True).start()
    out, _ = process.communicate()
    done.set()
    return Run(process.returncode, out, time.perf_counter() - started, max(sizes) / 1e6)


def conclude(targets):
    """Print whether each target is met, and exit with 1 if one is not."""
    for target, is_met in targets.items():
        print(f"{'met   ' if is_met else 'MISSED'}  {target}")
    sys.exit(0 if all(targets.values()) else 1)
