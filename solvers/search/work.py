"""A search's allowance, counted in steps so that its result does not depend on the machine."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


class Exhausted(Exception):
    """The steps or the time have run out."""


@dataclass
class Work:
    steps: int
    """One step is about one operation on floats."""
    deadline: float

    @property
    def seconds(self) -> float:
        return self.deadline - time.monotonic()

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0 or self.seconds < 0:
            raise Exhausted

    @contextmanager
    def stage(self, steps: int) -> Iterator[None]:
        """Run a block on an allowance of its own, and end it quietly when that is spent."""
        outer, self.steps = self.steps, steps
        try:
            yield
        except Exhausted:
            pass
        finally:
            self.steps += outer - steps
