"""Turn a solver step into an arithmetic step, from as few of its premises as will do."""

from typing import Any

from certificates.kernel.rules import Theorem


def certified(theorem: Theorem, deadline: float, thorough: bool) -> tuple[Any, ...] | None:
    return None
