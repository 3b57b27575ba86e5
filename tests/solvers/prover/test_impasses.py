import math
from fractions import Fraction

from certificates.language.proofs import Place, Written
from certificates.language.terms import TRUE, number
from certificates.reading.files import read_text
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from solvers.prover import schedule
from solvers.prover.contexts import Context, Gap
from solvers.prover.deciding import decide
from solvers.prover.goals import Goal, Prover
from solvers.prover.impasses import coverage, doubtful_part, searched, stuck_at
from solvers.prover.outcomes import Job
from solvers.search import Search


def test_the_closest_point_of_all_searches_is_named_with_long_numbers_rounded():
    closest = {"a": number(Fraction(456, 10**40)), "x": number(Fraction(2, 3))}
    searches = [
        Search(None, None, 1_000, {"a": number(1), "x": number(1)}, 0.5, ()),
        Search(None, None, 234, closest, 1e-36, ()),
    ]
    assert list(coverage(searches)) == [
        "no counterexample at 1,234 points",
        "the margin was smallest, 1e-36, at a = 4.56e-38, x = 2/3",
    ]


def test_a_huge_integer_is_not_written_as_a_real():
    search = Search(None, None, 1, {"n": number(10**300)}, 0.5, ())
    assert list(coverage([search]))[1].endswith("n = 10**300")


def decided(text):
    claim = read_text("draft", text).claims[-1]
    return decide(Job(claim, Catalogue().lemmas_for("goal"), 600))


DESCENT = """
@claim
def c(x: Sequence, g: Sequence, eta: Real, T: int):
    given(rate=eta > 0, horizon=T >= 0)
    given(update=all(x[t + 1] == x[t] - eta*g[t] for t in range(T)))
    show(2*sum(g[t]*x[t] for t in range(T)) <= x[0]**2/eta + {}*sum(g[t]**2 for t in range(T)))
    for t in range(T):
        assert 2*g[t]*x[t] <= (x[t]**2 - x[t + 1]**2)/eta + {}*g[t]**2
"""


def test_the_step_of_a_regret_bound_is_added_up():
    assert decided(DESCENT.format("eta", "eta")).verdict == "proved"


def test_a_false_step_of_a_true_claim_gets_its_point():
    (stuck,) = decided(DESCENT.format("eta", "eta/2")).stuck
    assert stuck.problem.endswith("it is false") and stuck.fails_at and not stuck.lemmas


def test_a_false_claim_is_refuted_though_it_has_a_proof():
    assert decided(DESCENT.format("eta/2", "eta")).verdict == "refuted"


def test_a_step_with_no_counterexample_is_called_hard_and_lemmas_are_named():
    target = read_typed("log(x*y) <= log(x) + log(y)", (), ()).conclusion
    given = read_typed("x > 0 and y > 0", (), ()).conclusion
    gap = Gap(
        Written(Place("draft", 1), ""), "this step", target, Context(Goal(TRUE)).assuming(given)
    )
    stuck = stuck_at(searched(gap, math.inf), Catalogue().lemmas_for("goal"))
    assert "too hard" in stuck.problem and stuck.fails_at is None
    assert any(line.startswith("log_product(x, y): ") for line in stuck.lemmas)


def test_the_term_that_may_have_no_value_is_named():
    term = read_typed("1/(x**2 + 1) + sqrt(y) > 0", (), ()).conclusion
    assert str(doubtful_part(Prover((), math.inf, schedule.prove), Goal(TRUE), term)) == "sqrt(y)"
