import math

import pytest

from certificates.instances.findings import examine
from certificates.language.evaluator import evaluate
from certificates.reading.files import read_text
from solvers.search import find

CLAIMS = '''
from collections.abc import Callable
from typing import NamedTuple

from claims.notation import Real, claim, definition, derivative, every, exists, given
from claims.notation import log, maps, shape, show


class Poll(NamedTuple):
    n: int
    m: int
    u: list[list[Real]]


@definition
def is_poll(poll: Poll) -> bool:
    return (
        poll.n >= 2
        and poll.m >= 2
        and shape(poll.u) == (poll.n, poll.m)
        and all(poll.u[i][j] > 0 for i in range(poll.n) for j in range(poll.m))
        and all(sum(poll.u[i][j] for j in range(poll.m)) == 1 for i in range(poll.n))
    )


@definition
def welfare(poll: Poll, j: int) -> Real:
    return sum(poll.u[i][j] for i in range(poll.n))


@claim
def majority_is_best(poll: Poll) -> None:
    """False: a minority may care more."""
    given(
        poll=is_poll(poll),
        most=2 * sum(1 for i in range(poll.n) if poll.u[i][0] > poll.u[i][1]) > poll.n,
    )
    show(welfare(poll, 0) > welfare(poll, 1))


@claim
def welfare_is_bounded(poll: Poll) -> None:
    """True."""
    given(poll=is_poll(poll))
    show(welfare(poll, 0) < poll.n)


@claim
def entropy_is_small(poll: Poll) -> None:
    """False from three options on."""
    given(poll=is_poll(poll))
    show(-sum(poll.u[0][j] * log(poll.u[0][j]) for j in range(poll.m)) < 1.09)


@claim
def complete_is_transitive(n: int, R: list[list[bool]]) -> None:
    """False: a cycle."""
    given(
        square=shape(R) == (n, n),
        complete=all(R[i][j] != R[j][i] for i in range(n) for j in range(i)),
        reflexive=all(R[i][i] for i in range(n)),
    )
    show(all(R[i][k] for i in range(n) for j in range(n) for k in range(n) if R[i][j] and R[j][k]))


@claim
def permutations_are_involutions(n: int, f: list[int]) -> None:
    """False."""
    given(labels=f in maps(n, n), distinct=all(f[i] != f[j] for i in range(n) for j in range(i)))
    show(all(f[f[i]] == i for i in range(n)))


@claim
def one_column_is_best(n: int, m: int, u: list[list[Real]]) -> None:
    """False: rows may choose apart."""
    given(sizes=n >= 1 and m >= 1 and shape(u) == (n, m))
    show(
        max(sum(u[i][g[i]] for i in range(n)) for g in maps(n, m))
        <= max(sum(u[i][j] for i in range(n)) for j in range(m))
    )


@claim
def sums_grow(f: Callable[[int], Real], a: int, b: int) -> None:
    """False."""
    given(long=b >= a + 3, rising=all(f(i) + 7 < f(i + 1) for i in range(a, b)))
    show(sum(f(i) for i in range(a, b)) != 1000)


@claim
def a_rule_picks_the_best(rule: Callable[[list[Real]], int], u: list[Real], flag: bool) -> None:
    """False."""
    given(valid=rule(u) in range(len(u)), flag=flag, other=rule([0, 0]) == 5)
    show(all(u[rule(u)] >= u[j] for j in range(len(u))))


@claim
def reads_inside(u: list[Real], i: int) -> None:
    """Not well defined."""
    given(index=0 <= i <= len(u))
    show(u[i] ** 2 >= 0)


@claim
def slope_is_bounded(x: Real) -> None:
    """False near 0."""
    given(positive=x > 0)
    show(derivative(x * log(x), x) > -3)


@claim
def roots_exist(x: Real) -> None:
    """False below 0."""
    y: Real = exists()
    show(y * y == 7 * x)


@claim
def relations_have_utilities(n: int, R: list[list[bool]]) -> None:
    """False where the relation has a strict cycle."""
    given(square=shape(R) == (n, n), reflexive=all(R[i][i] for i in range(n)))
    given(complete=all(R[i][j] != R[j][i] for i in range(n) for j in range(i)))
    u: list[Real] = exists()
    show(len(u) == n, all(R[i][j] == (u[i] >= u[j]) for i in range(n) for j in range(n)))


@claim
def increasing_is_positive(f: Callable[[Real], Real]) -> None:
    """False, with a hypothesis that no evaluation can confirm."""
    given(rising=all(f(x) < f(y) for x in every(Real) for y in every(Real) if x < y))
    show(f(1) > 0)
'''
STATEMENTS = {claim.id: claim.statement for claim in read_text("claims.py", CLAIMS).claims}


def search(name, wanted="fails", efforts=(0, 1, 2)):
    for effort in efforts:
        result = find(STATEMENTS[name], wanted, effort, math.inf)
        if result.instance is not None:
            break
    return result


@pytest.mark.parametrize(
    "name",
    [
        "majority_is_best",
        "entropy_is_small",
        "complete_is_transitive",
        "permutations_are_involutions",
        "one_column_is_best",
        "sums_grow",
        "slope_is_bounded",
        "a_rule_picks_the_best",
    ],
)
def test_a_false_statement_about_structures_gets_a_counterexample(name):
    assert examine(STATEMENTS[name], search(name).instance).outcome == "fails"


def test_a_true_statement_about_a_record_has_an_instance_and_no_counterexample():
    assert search("welfare_is_bounded", efforts=(0, 1)).instance is None
    assert search("welfare_is_bounded", "satisfied").finding.hypotheses_hold


def test_a_read_outside_a_table_is_undefined():
    assert search("reads_inside", "undefined").finding.outcome == "undefined"


def test_candidates_against_an_existence_claim_have_no_witness():
    result = search("roots_exist", efforts=(1,))
    assert result.instance is None and result.candidates
    assert all(candidate["x"].data < 0 for candidate in result.candidates)


def test_a_hypothesis_over_every_real_gives_only_candidates():
    result = search("increasing_is_positive", efforts=(1,))
    assert result.instance is None and result.candidates


def test_candidates_against_the_existence_of_a_table_have_no_such_table():
    candidates = search("relations_have_utilities", efforts=(2,)).candidates
    assert candidates
    for candidate in candidates:
        relation = evaluate(candidate["R"])
        wins = [sum(relation.at(i).entries) for i in range(relation.shape[0])]
        assert len(set(wins)) < len(wins)
