"""Section 43.2: utilities with independent Gumbel errors give Luce's rule."""

from collections.abc import Callable

from claims.ledger.chapter.physics import case_v_is_luce, gumbel_cdf, luce, menu_has_weight
from claims.library.exp_log import exp_add
from claims.library.limits import eventually_beyond, limit_equal, limit_exists
from claims.notation import (
    Real,
    axiom,
    claim,
    converges,
    definition,
    derivative,
    every,
    example,
    exp,
    fundamental,
    given,
    has_integral,
    infinity,
    integral,
    invariant,
    lemma,
    prod,
    proving,
    show,
)


@definition(source="chapter, Section 43.2")
def wins_at(f: list[Real], menu: list[bool], x: int, t: Real) -> Real:
    """The density of x's noisy utility at t, times the chance that all its rivals lie below t."""
    rivals_below = prod(gumbel_cdf(t - f[y]) for y in range(len(menu)) if menu[y] and y != x)
    return derivative(lambda s: gumbel_cdf(s), t - f[x]) * rivals_below


@lemma
def gumbel_factor(W: Real, u: Real, t: Real) -> None:
    """An option with utility u adds e^u to the weight in the exponent."""
    show(exp(-W * exp(-t)) * gumbel_cdf(t - u) == exp(-(W + exp(u)) * exp(-t)))
    show(derivative(lambda s: gumbel_cdf(s), t - u) == exp(u) * exp(-t) * gumbel_cdf(t - u))
    exp_add(u, -t)
    assert exp(-(t - u)) == exp(u) * exp(-t)
    exp_add(-W * exp(-t), -exp(-(t - u)))
    assert -W * exp(-t) - exp(-(t - u)) == -(W + exp(u)) * exp(-t)


@lemma
def wins_at_closed_form(f: list[Real], menu: list[bool], x: int, t: Real) -> None:
    """The exponents of the Gumbel distribution functions add up to Luce's denominator."""
    n = len(menu)
    given(one_length=len(f) == n, offered=x in range(n) and menu[x])
    W = sum(exp(f[y]) for y in range(n) if menu[y])
    show(wins_at(f, menu, x, t) == exp(f[x]) * exp(-t) * exp(-W * exp(-t)))
    example(f=[0, 1], menu=[True, True], x=0, t=0)

    def weight(k: int) -> Real:
        return sum(exp(f[y]) for y in range(k) if menu[y])

    def own(k: int) -> Real:
        return gumbel_cdf(t - f[x]) if x < k else 1

    def rivals(k: int) -> Real:
        return prod(gumbel_cdf(t - f[y]) for y in range(k) if menu[y] and y != x)

    for k in range(n):
        invariant(own(k) * rivals(k) == exp(-weight(k) * exp(-t)))
        assert rivals(k + 1) == rivals(k) * (gumbel_cdf(t - f[k]) if menu[k] and k != x else 1)
        assert weight(k + 1) == weight(k) + (exp(f[k]) if menu[k] else 0)
        if menu[k]:
            gumbel_factor(weight(k), f[k], t)
            assert own(k + 1) * rivals(k + 1) == own(k) * rivals(k) * gumbel_cdf(t - f[k])
    gumbel_factor(0, f[x], t)
    assert wins_at(f, menu, x, t) == exp(f[x]) * exp(-t) * (own(n) * rivals(n))


@lemma
def gumbel_area(g: Callable[[Real], Real], w: Real, W: Real, a: Real, b: Real) -> None:
    """That closed form has the antiderivative (w/W)·exp(−W·exp(−t))."""
    given(positive=W > 0, ordered=a <= b)
    given(form=all(g(t) == w * exp(-t) * exp(-W * exp(-t)) for t in every(Real)))
    show(has_integral(g, a, b))
    show(integral(g, a, b) == w / W * exp(-W * exp(-b)) - w / W * exp(-W * exp(-a)))
    example(g=lambda t: 0, w=0, W=1, a=0, b=1)

    def slope(t: Real) -> Real:
        return derivative(lambda s: w / W * exp(-W * exp(-s)), t)

    fundamental(lambda t: w / W * exp(-W * exp(-t)), a, b)
    for t in every(Real):
        assert g(t) == slope(t)
    axiom("integral_linear", slope, slope, g, a, b, 1, 0)


@lemma
def gumbel_total_area(g: Callable[[Real], Real], w: Real, W: Real) -> None:
    """The antiderivative rises from 0 to w/W."""
    given(positive=W > 0)
    given(form=all(g(t) == w * exp(-t) * exp(-W * exp(-t)) for t in every(Real)))
    show(converges(integral(g, -infinity, 0)), converges(integral(g, 0, infinity)))
    show(integral(g, -infinity, infinity) == w / W)
    show(all(has_integral(g, -b, 0) and has_integral(g, 0, b) for b in every(Real) if b > 0))
    example(g=lambda t: 0, w=0, W=1)

    def F(t: Real) -> Real:
        return w / W * exp(-W * exp(-t))

    for b in every(Real):
        if b > 0:
            gumbel_area(g, w, W, -b, 0)
            gumbel_area(g, w, W, 0, b)
            with proving(
                has_integral(g, -b, 0)
                and integral(g, -b, 0) == F(0) - F(-b)
                and has_integral(g, 0, b)
                and integral(g, 0, b) == F(b) - F(0)
            ):
                pass
    eventually_beyond(lambda t: has_integral(g, -t, 0), 0)
    eventually_beyond(lambda t: has_integral(g, 0, t), 0)
    eventually_beyond(lambda t: F(0) - F(-t) == integral(g, -t, 0), 0)
    eventually_beyond(lambda t: F(t) - F(0) == integral(g, 0, t), 0)
    limit_equal(lambda t: F(0) - F(-t), lambda t: integral(g, -t, 0), F(0))
    limit_equal(lambda t: F(t) - F(0), lambda t: integral(g, 0, t), w / W - F(0))
    limit_exists(lambda t: integral(g, -t, 0), F(0))
    limit_exists(lambda t: integral(g, 0, t), w / W - F(0))


@claim(source="chapter, Section 43.2", corrects=case_v_is_luce)
def gumbel_max_is_luce(f: list[Real], menu: list[bool], x: int) -> None:
    """With independent Gumbel errors, x is the best on the menu with Luce's probability.

    What changed: Luce's form comes from Gumbel errors, and not from Case V's normal ones.

    The menu has any number of options, with utilities f and weights e^f. The chance that x's noisy
    utility is the largest is written as an integral over its value.
    """
    given(one_length=len(f) == len(menu), offered=x in range(len(menu)) and menu[x])
    w = [exp(f[y]) for y in range(len(f))]
    show(integral(lambda t: wins_at(f, menu, x, t), -infinity, infinity) == luce(w, menu, x))
    example(f=[0, 0, 1], menu=[True, True, True], x=0)
    W = sum(exp(f[y]) for y in range(len(menu)) if menu[y])
    menu_has_weight(w, menu, x)
    for t in every(Real):
        wins_at_closed_form(f, menu, x, t)
    gumbel_total_area(lambda t: wins_at(f, menu, x, t), exp(f[x]), W)
