import math
import subprocess
import sys
import time

import pytest

from certificates.instances.findings import examine
from certificates.reading.typed import read_typed
from solvers.search import find


def search(goal, given=(), ints=(), wanted="fails", efforts=(0, 1, 2)):
    statement = read_typed(goal, given, ints)
    for effort in efforts:
        result = find(statement, wanted, effort, math.inf)
        if result.instance is not None:
            break
    return statement, result


def written(instance):
    return {name: str(value) for name, value in instance.items()}


FALSE = {
    "narrow window": ("x*exp(-x) <= 0.36787", ["x > 0"], []),
    "narrow, far out": ("log(x) <= 36.78*x**(1/100)", ["x > 0"], []),
    "tight at a point": ("log(1 + x) <= x - 0.5001*x**2 + x**3", ["x > 0"], []),
    "tight in two": (
        "exp((x + y)/2) + 0.126*(x - y)**2 <= (exp(x) + exp(y))/2",
        ["x>0", "y>0"],
        [],
    ),
    "tiny scale": ("-log(x) < 200", ["x > 0"], []),
    "huge scale": ("log(log(x)) < 5", ["x > 2"], []),
    "beyond floats": ("exp(x) < 10**400", [], []),
    "below rounding": ("x + 1/10**30 <= x", [], []),
    "on a simplex": (
        "-a*log(a) - b*log(b) - c*log(c) <= 1.098",
        ["min(a,b,c) > 0", "a+b+c = 1"],
        [],
    ),
    "on a hyperbola": ("exp(x) + y >= 3.08 + x/2", ["x*y = 1", "x > 0"], []),
    "on a circle": ("exp(x + y) <= 4", ["x**2 + y**2 = 1"], []),
    "on a curved edge": ("x + y <= 1.385", ["exp(x) + exp(y) <= 4"], []),
    "thin hypotheses": ("tanh(y) < x/30", ["17.31 < x < 17.32", "x*x < y < x*x + 0.001"], []),
    "long sum": ("sum(1/k for k in range(1, n + 1)) < 10", ["n >= 1"], ["n"]),
    "long product": ("prod(1 - 1/(2*k) for k in range(1, n)) > 0.007", [], ["n"]),
    "sum with a real": ("sum(q**k for k in range(n)) < 50", ["0 < q < 1"], ["n"]),
    "one integer": ("(n - 4173)**2 > 0", [], ["n"]),
    "integer window": ("1.01**n > n**2/1000", ["n >= 1"], ["n"]),
    "remainders": ("n % 97 != 45 or n % 11 != 3", [], ["n"]),
    "factorial": ("factorial(n) < 20**n", ["n >= 1"], ["n"]),
    "binomial": ("comb(n, k) <= (2*n/k)**k", ["1 <= k <= n"], ["n", "k"]),
    "compound interest": ("(1 + 1/n)**n < 2.718", ["n >= 1"], ["n"]),
    "five unknowns": (
        "a*exp(-b*t) + c/sqrt(t) <= 1.99*max(a/(1 + b*t), c/t**0.5) + d",
        ["a > 0", "b > 0", "c > 0", "t >= 1", "0 < d < a/1000"],
        [],
    ),
    "normalised sequence": (
        "sum(p[i]**2 for i in range(n)) >= 1/5",
        ["all(p[i] > 0 for i in range(n))", "sum(p[i] for i in range(n)) = 1"],
        ["n"],
    ),
    "recurrence": (
        "a[n] < 3.5",
        ["n >= 0", "a[0] = 1", "all(a[i + 1] = a[i] + 1/(i + 2) for i in range(n))"],
        ["n"],
    ),
    "two sequences": (
        "sum(a[i]*b[i] for i in range(n))**2"
        " <= 0.999*sum(a[i]**2 for i in range(n))*sum(b[i]**2 for i in range(n))",
        ["n >= 3", "all(0 < a[i] < a[i + 1] for i in range(n))"],
        ["n"],
    ),
}
TRUE = {
    "tight at zero": ("exp(x) >= 1 + x", [], []),
    "cancellation": ("log(1 + x) >= x - x**2/2", ["x >= 0"], []),
    "identity of logs": ("log(x*y) = log(x) + log(y)", ["x > 0", "y > 0"], []),
    "rounding": ("(1 + x)**3 - 1 = x*(3 + 3*x + x*x)", [], []),
    "sum": ("sum(1/k**2 for k in range(1, n)) < 1.645", [], ["n"]),
    "guarded": ("x == 0 or x/x == 1", [], []),
}


@pytest.mark.parametrize("name", FALSE)
def test_a_false_statement_gets_a_confirmed_counterexample(name):
    statement, result = search(*FALSE[name])
    assert result.instance is not None
    assert examine(statement, result.instance).outcome == result.finding.outcome == "fails"


@pytest.mark.parametrize("name", TRUE)
def test_a_true_statement_gets_no_counterexample_and_no_candidate(name):
    _, result = search(*TRUE[name], efforts=(0, 1))
    assert (result.instance, result.finding, result.candidates) == (None, None, ())
    assert result.tried > 10


def test_the_witness_is_the_simple_one():
    _, result = search("k/(2*(1 + 4*k**2/m)) >= k/10", ["k >= 2", "m >= 1"], ["k", "m"])
    assert written(result.instance) == {"k": "2", "m": "1"}


def test_a_long_sum_is_cut_to_the_first_length_that_fails():
    _, result = search("sum(1/k for k in range(1, n + 1)) < 7", [], ["n"])
    assert written(result.instance) == {"n": "616"}


@pytest.mark.parametrize("goal", ["1/(7*x - 22) != 0", "sqrt(x*x - 34.6*x + 299.28) >= 0"])
def test_a_narrow_gap_in_the_domain_is_found(goal):
    assert search(goal, wanted="undefined")[1].finding.outcome == "undefined"


def test_a_false_statement_with_a_value_everywhere_is_not_undefined():
    assert search("1/x > 5", ["x > 0"], wanted="undefined", efforts=(0, 1))[1].instance is None


def test_hypotheses_are_satisfied_whatever_the_conclusion():
    given = ["m > 6400", "k*k <= m", "k > log(m)**2"]
    statement, result = search("k < 0", given, ["m", "k"], "satisfied")
    assert examine(statement, result.instance).hypotheses_hold


def test_contradictory_hypotheses_are_not_satisfied():
    assert search("x > 0", ["exp(x) < x"], wanted="satisfied", efforts=(0, 1))[1].instance is None


@pytest.mark.parametrize(
    ("goal", "given", "point"),
    [
        ("x < 1.4", ["x*x = 2", "x > 0"], {"x": "sqrt(2)"}),
        ("x < 1.6", ["x*x = x + 1"], {"x": "0.5 + sqrt(1.25)"}),
        ("log(x*x) < 2*log(x)", ["x >= 2"], {"x": "2"}),
        ("y < 2", ["y = exp(x)", "x >= 1"], {"x": "1", "y": "exp(1)"}),
    ],
)
def test_a_point_that_the_evaluator_cannot_decide_is_only_a_candidate(goal, given, point):
    _, result = search(goal, given, efforts=(1,))
    assert result.instance is None
    assert point in map(written, result.candidates)


def test_the_closest_point_is_where_the_margin_is_least():
    _, result = search("x*exp(-x) <= 0.37", ["x > 0"], efforts=(1,))
    assert abs(result.closest["x"].data - 1) < 0.01
    assert result.margin == pytest.approx(0.37 - 1 / math.e, rel=0.01)


def test_a_search_repeats_itself():
    assert search(*FALSE["on a curved edge"]) == search(*FALSE["on a curved edge"])


def test_a_search_past_its_deadline_tries_nothing():
    assert find(read_typed("x > 0"), "fails", 2, time.monotonic() - 1).tried == 0


def test_the_least_effort_imports_no_numerical_library():
    script = (
        "import sys; from certificates.reading.typed import read_typed;"
        "from solvers.search import find; find(read_typed('x*x >= 0'), 'fails', 0, 1e18);"
        "sys.exit(bool({'numpy', 'sympy', 'flint'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
