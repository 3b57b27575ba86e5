"""Say how a goal was proved, in a few lines of mathematics."""

import re

from certificates.kernel.oracle import Query
from certificates.kernel.rules import Theorem
from certificates.language.normal import normal
from certificates.printing.printer import text
from solvers.prover.goals import Prover

EVALUATION = "evaluate it, in exact or interval arithmetic"
_MOST_LINES = 6
_BOOKKEEPING = ("sum_", "sign_of_product")
"""Lemmas that a reader would take for granted."""


def _moves(prover: Prover, theorem: Theorem) -> list[str]:
    """The tactics' remarks on those theorems that went into this one, outermost first."""
    kept = [how for step, how in prover.remarks if step.grounds <= theorem.grounds]
    return [re.sub(r"([ti])′\d+", r"\1′", how) for how in dict.fromkeys(reversed(kept))]


def _facts(prover: Prover, theorem: Theorem) -> list[str]:
    lines = []
    for lemma in prover.cited.values():
        statement = lemma.statement
        if normal(statement.formula) in theorem.assumptions and not lemma.id.startswith(
            _BOOKKEEPING
        ):
            condition = f" where {text(statement.premise)}" if statement.hypotheses else ""
            lines.append(f"use {lemma.id}: {text(statement.conclusions[0])}{condition}")
    return lines


def _finish(theorem: Theorem) -> str:
    strategies = {ground.strategy for ground in theorem.grounds if isinstance(ground, Query)}
    if not strategies:
        return (
            EVALUATION if theorem.grounds else "it is among the hypotheses, or simplifies to true"
        )
    if strategies <= {"simplex", "linear"}:
        return "multiply out, and finish by linear arithmetic"
    return "finish by polynomial arithmetic"


def account(prover: Prover, theorem: Theorem) -> tuple[str, ...]:
    lines = _moves(prover, theorem) or _facts(prover, theorem)
    return *lines[:_MOST_LINES], _finish(theorem)
