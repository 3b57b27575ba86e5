"""Put one quantifier-free query to z3."""

from dataclasses import dataclass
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


def run(commands: str, budget: Budget) -> str:
    """z3's output for these commands, in a context that no earlier query has touched."""
    import z3  # late, so that a process which only holds queries starts quickly

    milliseconds = max(1, int(min(budget.seconds, 1e6) * 1000))
    limits = f"(set-option :rlimit {max(1, budget.steps)})(set-option :timeout {milliseconds})"
    context: Any = z3.Context()
    try:
        return str(z3.Z3_eval_smtlib2_string(context.ref(), limits + commands))
    except z3.Z3Exception as error:
        return str(error)
    finally:
        z3.reset_params()  # set-option is global to the process


_ANSWERS: dict[Query, str] = {}
"""Small queries recur, word for word, in most obligations about tables."""


def is_unsatisfiable(query: Query, budget: Budget) -> bool:
    answer = _ANSWERS.get(query) or run(query.replay, budget).strip()
    if answer in ("sat", "unsat") and len(query.script) < 2_000:
        _ANSWERS[query] = answer
    return answer == "unsat"
