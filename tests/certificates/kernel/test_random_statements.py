"""Whatever the prover proves of a random formula, the evaluator does not falsify."""

import time
from contextlib import suppress

import pytest

from certificates.kernel import rules
from certificates.language.definedness import defined
from certificates.language.normal import normal
from certificates.language.terms import make
from solvers.prover import schedule
from solvers.prover.goals import Effort, Goal, OutOfTime, Prover
from tests.certificates.language.formulas import UNDEFINED, outcome, points, random_terms


def proves(formula):
    prover = Prover((), time.monotonic() + 5, schedule.prove)
    with suppress(OutOfTime):
        theorem = prover.prove(Goal(normal(formula)), Effort.GLANCE)
        return isinstance(theorem, rules.Theorem) and not theorem.assumptions
    return False


@pytest.mark.parametrize("grammar", ["polynomial", "analytic"])
def test_nothing_is_proved_that_the_evaluator_falsifies_or_finds_undefined(grammar):
    proved = falsified = 0
    for formula in random_terms(grammar, 80, depth=2):
        found = {outcome(formula, values) for values in points(20)}
        for value, stated in (False, formula), (True, make("not", formula)):
            is_proved = proves(stated)
            assert not (is_proved and value in found), stated
            proved, falsified = proved + is_proved, falsified + (value in found)
        assert UNDEFINED not in found or not proves(defined(formula)), formula
    assert proved >= 5 and falsified >= 100
