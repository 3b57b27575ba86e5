"""A finite distribution as each command shows it."""

import pytest

from certificates.reading.typed import read_typed
from claims.commands.distributions import as_written, readable
from solvers.search import find

PRODUCT = """
from claims.notation import E, RandomVariable, independent

@claim
def factors(X: RandomVariable, Y: RandomVariable) -> None:
    given(apart=independent(X, Y))
    show(E(X*Y) == E(X)*E(Y))

@refuted
def always_factors(X: RandomVariable, Y: RandomVariable) -> None:
    show(E(X*Y) == E(X)*E(Y))
"""


def rows(text):
    return {line.split()[0]: line.split()[1:] for line in text.splitlines() if line.strip()}


def test_without_independence_two_dependent_variables_are_shown(command, draft):
    run = command("drop", "factors", "--file", draft(PRODUCT), "--jobs", 1)
    table = rows(run.out)
    assert table["needed"][0] == "apart:" and table["probability"] == ["1/2", "1/2"]
    assert len(set(table["X"])) == len(set(table["Y"])) == 2
    assert "finite_expectations" not in run.out and "is assumed finite" in run.out


def test_a_distribution_is_certified_and_checked(command, draft, tmp_path):
    path, folder = draft(PRODUCT), tmp_path / "out"
    assert command("certify", path, "--out", folder).status == 0
    (certificate,) = folder.glob("always_factors*.json")
    assert "probabilities" in certificate.read_text() and command("check", certificate).status == 0


def test_a_family_has_a_row_for_each_member_that_is_read():
    goal, given = "P(A[0] and A[n]) < 1", ["n == 2", "independent(A[i] for i in range(n))"]
    statement = read_typed(goal, given, ints=["n"], events=["A"])
    shown = readable(statement, find(statement, "fails", 1, float("inf")).instance)
    table = {name: values for name, *values in shown.pop("outcomes")}
    assert list(table) == ["probability", "A(0)", "A(1)", "A(2)"] and shown == {"n": "2"}
    assert set(table["A(0)"] + table["A(2)"]) == {"yes"}


@pytest.mark.parametrize("term", ["log(X)", "E(X, given=X > 1)", "1/E(X)"])
def test_a_term_with_no_value_is_named_as_it_was_written(term):
    statement = read_typed(f"E(X + {term}) <= 1", random=["X"])
    finding = find(statement, "undefined", 0, float("inf")).finding
    assert str(as_written(finding.term, statement)) == term
