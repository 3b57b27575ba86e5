"""Put one quantifier-free query to z3."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

Strategy = Literal["simplex", "linear", "smt", "nlsat", "default"]
"""`simplex` is linear arithmetic, with each monomial as an unknown. `linear` leaves multiplying out
to z3, which then also multiplies a few facts. `nlsat` needs purification."""

_COMMANDS: dict[Strategy, str] = {
    "simplex": "(check-sat-using smt)",
    "linear": "(check-sat-using (then (with simplify :som true :som_blowup 1000 :flat true)"
    " (with smt :arith.nl false)))",
    "smt": "(check-sat-using (then simplify propagate-values solve-eqs smt))",
    "nlsat": "(check-sat-using qfnra-nlsat)",
    "default": "(check-sat)",
}


@dataclass(frozen=True)
class Budget:
    steps: int
    """z3's `rlimit`, which does not depend on the machine's load."""
    seconds: float = 30.0
    """The wall clock behind it."""


@dataclass(frozen=True)
class Query:
    """Declarations and assertions in SMT-LIB, and the way in which z3 is to attack them."""

    script: str
    strategy: Strategy

    @property
    def replay(self) -> str:
        """A file for z3's command line."""
        return f"{self.script}{_COMMANDS[self.strategy]}\n"


def run(commands: str, budget: Budget, context: Any = None) -> str:
    """z3's output for these commands, by default in a context that no earlier query has touched."""
    import z3  # late, so that a process which only holds queries starts quickly

    milliseconds = max(1, int(min(budget.seconds, 1e6) * 1000))
    limits = f"(set-option :rlimit {max(1, budget.steps)})(set-option :timeout {milliseconds})"
    start, context = ("(reset)", context) if context else ("", z3.Context())
    try:
        return str(z3.Z3_eval_smtlib2_string(context.ref(), start + limits + commands))
    except z3.Z3Exception as error:
        return str(error)
    finally:
        z3.reset_params()  # set-option is global to the process


@cache
def shared_context() -> Any:
    import z3

    return z3.Context()


def _quick_answer(query: Query, budget: Budget) -> str | None:
    """A new context costs as much as a small query, but a used one varies z3's choices. So only an
    answer found in a small part of the budget counts, as a new context would find it too."""
    if len(query.script) > _SMALL or query.strategy in ("smt", "default"):
        return None
    part = Budget(min(budget.steps // 4, _QUICK.steps), min(budget.seconds, _QUICK.seconds))
    answer = run(query.replay, part, shared_context()).strip()
    return answer if answer in ("sat", "unsat") else None


_SMALL, _QUICK = 4_000, Budget(30_000, 0.2)
_ANSWERS: dict[Query, str] = {}
"""Small queries recur, word for word, in most obligations about tables."""


def is_unsatisfiable(query: Query, budget: Budget) -> bool:
    answer = _ANSWERS.get(query) or _quick_answer(query, budget)
    answer = answer or run(query.replay, budget).strip()
    if answer in ("sat", "unsat") and len(query.script) < 2_000:
        _ANSWERS[query] = answer
    return answer == "unsat"
