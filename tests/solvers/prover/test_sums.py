"""Steps about finite sums need no written proof, and their false neighbours are refuted."""

import re

import pytest

from certificates.language.proofs import Claim, Place
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from solvers.prover.deciding import decide
from solvers.prover.outcomes import Job

LIBRARY = Catalogue().lemmas_for("goal")


def total(term, ends="n", index="i"):
    return f"sum({term} for {index} in range({ends}))"


def each(fact, ends="n"):
    return f"all({fact} for i in range({ends}))"


# The hypotheses, the goal with a hole, what makes it true, and what makes it false.
STEPS = {
    "sign": ([each("a[i] >= 0")], f"{total('a[i]*exp(b[i])')} {{}} 0", ">=", ">"),
    "no empty law": ([f"{total('a[i]')} == 1"], "n >= {}", "1", "2"),
    "rewriting": (
        [each("a[i] == b[i] + 1")],
        f"{total('a[i]*c[i]')} == {total('b[i]*c[i]')} + {{}}*{total('c[i]')}",
        "1",
        "2",
    ),
    "shift and reversal": (
        [],
        f"{total('a[i + 1] + a[n - i]')} == 2*{total('a[i]', '1, {}')}",
        "n + 1",
        "n",
    ),
    "product of exponentials": (
        ["n >= 1"],
        f"exp(t)*prod(exp(a[i]/8) for i in range(n)) == exp(t + {total('a[i]')}/{{}})",
        "8",
        "4",
    ),
    "inside a maximum": (
        ["n >= 1"],
        f"max({total('a[j]*(b[i] + 1)', 'm', 'j')} for i in range(n))"
        f" == max((b[i] + {{}})*{total('a[j]', 'm', 'j')} for i in range(n))",
        "1",
        "2",
    ),
    "convolution": (
        [],
        f"{total('a[i]*b[n - i]', 'n + 1')} == {total('a[n - i]*b[i]', '{}')}",
        "n + 1",
        "n",
    ),
    "part of a range": (
        ["0 <= m <= n", each("a[i] >= 0")],
        f"{total('a[i]', 'm')} {{}} {total('a[i]')}",
        "<=",
        "<",
    ),
    "triangle": (
        [],
        f"{total(total('a[i]*b[j]', 'i + 1', 'j'))} == "
        f"{total(total('a[i]*b[j]', '{}, n'), 'n', 'j')}",
        "j",
        "j + 1",
    ),
    "pairs of indices": (
        [each("all((a[i] - a[j])*(b[i] - b[j]) >= 0 for j in range(n))")],
        f"{total('a[i]')}*{total('b[i]')} {{}} n*{total('a[i]*b[i]')}",
        "<=",
        ">=",
    ),
    "Minkowski": (
        [],
        f"{{}}*sqrt({total('(a[i] + b[i])**2')}) <= "
        f"sqrt({total('a[i]**2')}) + sqrt({total('b[i]**2')})",
        "1",
        "1.01",
    ),
    "absolute value": (
        ["n >= 1"],
        f"abs({total('a[i]*b[i]')}) <= {{}}(abs(a[i]) for i in range(n))*{total('abs(b[i])')}",
        "max",
        "min",
    ),
    "mixture": (
        [each("p[i] >= 0 and abs(a[i]) <= c"), f"{total('p[i]')} == 1"],
        f"abs({total('p[i]*a[i]')}) {{}} c",
        "<=",
        "<",
    ),
    "ratio of sums": (
        ["n >= 1", each("b[i] > 0")],
        f"{total('a[i]')}/{total('b[i]')} <= {{}}(a[i]/b[i] for i in range(n))",
        "max",
        "min",
    ),
    "unrolled recurrence": (
        ["r > 0", each("a[i + 1] <= r*a[i] + b[i]")],
        f"a[n] <= r**n*a[0] + {total('r**({} - i)*b[i]')}",
        "n - 1",
        "n",
    ),
    "bound on each factor": (
        [each("0 <= a[i] <= 2*exp(b[i])")],
        f"prod(a[i] for i in range(n)) <= {{}}**n*exp({total('b[i]')})",
        "2",
        "1.9",
    ),
    "telescoping under weights": (
        [each("d[i] >= 0", "n + 1"), each("f[i] <= i*d[i] - (i + 1)*d[i + 1] + 1")],
        f"{total('f[i]')} <= n - {{}}",
        "0",
        "1",
    ),
    "a multiple of each step": (
        ["d[n] >= 0", each("f[i] <= i*d[i] - (i + 2)*d[i + 1] + 1/(i + 1)")],
        f"{total('(i + 1)*f[i]')} <= n - {{}}",
        "0",
        "1",
    ),
    "weak duality": (
        [each("x[i] >= 0"), each(f"c[i] <= {total('w[j]*a[i + j]', 'm', 'j')}")],
        f"{total('c[i]*x[i]')} {{}} {total(total('w[j]*a[i + j]*x[i]'), 'm', 'j')}",
        "<=",
        ">=",
    ),
    "a recurrence that knows its length": (
        ["n >= 1", "a[0] == 0", each("a[i + 1] <= (1 + 1/n)*a[i] + 1")],
        "a[n] <= {}*n",
        "1.72",
        "1.2",
    ),
    "varying rates": (
        [each("w[i] > 0", "n + 1"), each("w[i + 1] <= w[i]*(1 - r[i])")],
        f"log(w[n]) <= log(w[0]) - {{}}*{total('r[i]')}",
        "1",
        "2",
    ),
    "an inner triangle inequality": (
        [
            each("all(q[i + j] >= 0 for j in range(n))"),
            each(f"{total('q[i + j]', index='j')} == 1"),
        ],
        f"{total('abs(' + total('x[i]*q[i + j]') + ')', index='j')} <= {{}}*{total('abs(x[i])')}",
        "1",
        "0.9",
    ),
    "rates and gains": (
        ["a[0] == 0", each("b[i] >= 0 and c[i] >= 0 and a[i + 1] <= (1 + c[i])*a[i] + b[i]")],
        f"a[n] <= exp({{}}*{total('c[i]')})*{total('b[i]')}",
        "1",
        "0",
    ),
    "a discounted triangle": (
        [each("a[i] >= 0")],
        f"{total(total('(1/2)**(i - j)*a[j]', 'i + 1', 'j'))} <= {{}}*{total('a[i]')}",
        "2",
        "1.4",
    ),
    "an inner product that grows": (
        [],
        f"{total('a[i]*prod(1 - a[j] for j in range(i + 1, n))')}"
        " == {} - prod(1 - a[j] for j in range(n))",
        "1",
        "2",
    ),
    "close exponents": (
        ["n >= 1", each("u[i] <= v[i] + 2")],
        f"log({total('exp(u[i])')}) <= log({total('exp(v[i])')}) + {{}}",
        "2",
        "1",
    ),
    "roots of multiples": (
        ["c >= 0", each("a[i] >= 0"), f"{total('a[i]')} <= 1"],
        f"{total('sqrt(c*a[i])')} <= sqrt({{}}*c)",
        "n",
        "1",
    ),
    "summation by parts": (
        ["n >= 1", each("0 <= d[i] <= 1", "n + 1"), each("0 <= w[i] <= w[i + 1]")],
        f"{total('(d[i] - d[i + 1])*w[i + 1]')} <= w[{{}}]",
        "n",
        "0",
    ),
}


@pytest.mark.parametrize(("factor", "expected"), [("1", "proved"), ("1/2", "refuted")])
def test_squared_distances_telescope(factor, expected):
    goal = f"{total('norm(x[i] - u)**2 - norm(x[i + 1] - u)**2')} <= {factor}*norm(x[0] - u)**2"
    statement = read_typed(goal, ["n >= 0"], ["n"], vectors=["x", "u"])
    claim = Claim("goal", "claim", statement, Place("goal", 1))
    assert decide(Job(claim, LIBRARY, 600, "proof")).verdict == expected


def verdict(step, value):
    given, goal = ["n >= 0", *STEPS[step][0]], STEPS[step][1].format(value)
    integers = sorted(set(re.findall(r"\b[nm]\b", " ".join([*given, goal]))))
    claim = Claim("goal", "claim", read_typed(goal, given, integers), Place("goal", 1))
    return decide(Job(claim, LIBRARY, 600, "proof")).verdict


@pytest.mark.parametrize("step", STEPS)
def test_the_step_is_proved(step):
    assert verdict(step, STEPS[step][2]) == "proved"


@pytest.mark.parametrize("step", STEPS)
def test_its_false_neighbour_is_refuted(step):
    assert verdict(step, STEPS[step][3]) == "refuted"
