"""The constants of the theorems as formulas, which the exact evaluator rounds and compares."""

from certificates.instances.values import decode
from certificates.language.evaluator import evaluate
from certificates.language.sorts import BOOL, INT


def slack(N: int, r: int, p: int) -> str:
    """Lemma 15's D."""
    return f"(sqrt({N * r}) + sqrt({N}/2*log({4 * p})))"


def query_rate(N: int, r: int, p: int) -> str:
    """Theorem 13's R."""
    return f"{N}/(sqrt({N}*({r} + log({p}))) + {r})"


def integer(formula: str) -> int:
    return int(evaluate(decode(formula, INT)))


def holds(formula: str) -> bool:
    return bool(evaluate(decode(formula, BOOL)))
