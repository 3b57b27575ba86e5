"""Section 43.2: choice is nearly random at high temperature, and nearly certain at low."""

from claims.ledger.chapter.physics import boltzmann
from claims.library.exp_log import exp_add, exp_positive
from claims.library.limits import Curve, eventually_beyond, limit_equal
from claims.library.rates import limit_of_ratio
from claims.library.series import Terms, limit_termwise
from claims.library.sums import sum_equal, term_below_sum
from claims.notation import (
    Real,
    claim,
    definition,
    every,
    example,
    exp,
    given,
    implies,
    indicator,
    infinity,
    lemma,
    show,
    tends_to,
    towards,
)


@definition(source="chapter, Section 43.2")
def choice_at(f: list[Real], β: Real, menu: list[bool], x: int) -> Real:
    """The Boltzmann probability of x, with the negative utility as the energy."""
    return boltzmann([-f[y] for y in range(len(f))], β, menu, x)


@definition
def is_only_best(f: list[Real], menu: list[bool], b: int) -> bool:
    """b is on the menu, and has a higher utility than every other option there."""
    return menu[b] and all(f[y] < f[b] for y in range(len(menu)) if menu[y] and y != b)


@definition
def relative_weight(f: list[Real], β: Real, menu: list[bool], b: int, k: int) -> Real:
    """The weight of the first k options, with that of b as the unit."""
    return sum(exp(β * (f[y] - f[b])) for y in range(k) if menu[y])


@lemma
def choice_by_relative_weights(f: list[Real], β: Real, menu: list[bool], x: int, b: int) -> None:
    """Only differences of utility matter."""
    n = len(menu)
    given(one_length=len(f) == n, offered=x in range(n) and menu[x], option=b in range(n))
    Z = relative_weight(f, β, menu, b, n)
    show(sum(exp(-β * -f[y]) for y in range(n) if menu[y]) > 0, Z > 0)
    show(choice_at(f, β, menu, x) == exp(β * (f[x] - f[b])) / Z)
    example(f=[0, 1], β=1, menu=[True, True], x=0, b=1)
    term_below_sum(lambda y: exp(β * (f[y] - f[b])) if menu[y] else 0, x, 0, n)
    assert Z > 0
    for y in range(n):
        exp_add(β * f[b], β * (f[y] - f[b]))
        assert exp(-β * -f[y]) == exp(β * f[b]) * exp(β * (f[y] - f[b]))
    sum_equal(
        lambda y: exp(-β * -f[y]) if menu[y] else 0,
        lambda y: exp(β * f[b]) * (exp(β * (f[y] - f[b])) if menu[y] else 0),
        0,
        n,
    )
    assert sum(exp(-β * -f[y]) for y in range(n) if menu[y]) == exp(β * f[b]) * Z
    assert exp(-β * -f[x]) == exp(β * f[b]) * exp(β * (f[x] - f[b]))
    exp_positive(β * f[b])


@lemma
def limit_if(offered: bool, w: Curve, L: Real) -> None:
    """An option that is not on the menu has the weight 0 throughout."""
    given(settles=implies(offered, tends_to((w(t) for t in towards(infinity)), L)))
    show(tends_to((w(t) if offered else 0 for t in towards(infinity)), L if offered else 0))
    example(offered=False, w=lambda t: 0, L=0)
    if offered:
        limit_equal(w, lambda t: w(t) if offered else 0, L)
    else:
        limit_equal(lambda t: 0, lambda t: w(t) if offered else 0, 0)


@lemma
def choice_along(f: list[Real], menu: list[bool], x: int, b: int, β: Curve, L: Terms) -> None:
    """If each relative weight has a limit, the choice follows Luce's rule for those limits."""
    n = len(menu)
    given(one_length=len(f) == n, offered=x in range(n) and menu[x], option=b in range(n))
    given(
        settle=all(
            tends_to((exp(β(t) * (f[y] - f[b])) for t in towards(infinity)), L(y))
            for y in range(n)
            if menu[y]
        )
    )
    total = sum(L(y) for y in range(n) if menu[y])
    given(positive=total > 0)
    show(tends_to((choice_at(f, β(t), menu, x) for t in towards(infinity)), L(x) / total))
    example(f=[0], menu=[True], x=0, b=0, β=lambda t: t, L=lambda y: 1)

    def weight(y: int, t: Real) -> Real:
        return exp(β(t) * (f[y] - f[b]))

    def Z(t: Real) -> Real:
        return relative_weight(f, β(t), menu, b, n)

    for y in range(n):
        limit_if(menu[y], lambda t: weight(y, t), L(y))
    limit_termwise(
        lambda y, t: weight(y, t) if menu[y] else 0, lambda y: L(y) if menu[y] else 0, 0, n
    )
    limit_of_ratio(lambda t: weight(x, t), L(x), Z, total)
    for u in every(Real):
        choice_by_relative_weights(f, β(u), menu, x, b)
    eventually_beyond(lambda t: weight(x, t) / Z(t) == choice_at(f, β(t), menu, x), 0)
    limit_equal(lambda t: weight(x, t) / Z(t), lambda t: choice_at(f, β(t), menu, x), L(x) / total)


@lemma
def weight_limits(d: Real) -> None:
    """A relative weight tends to 1 as β → 0. As β → ∞, that of a worse option tends to 0."""
    show(tends_to((exp(β * d) for β in towards(0)), 1))
    show(implies(d <= 0, tends_to((exp(β * d) for β in towards(infinity)), indicator(d == 0))))
    assert tends_to((exp(β * d) for β in towards(0)), 1)
    if d < 0:
        assert tends_to((exp(β * d) for β in towards(infinity)), 0)
    elif d == 0:
        assert tends_to((exp(β * d) for β in towards(infinity)), 1)


@claim(source="chapter, Section 43.2")
def temperature_limits(f: list[Real], menu: list[bool], x: int) -> None:
    """The choice tends to uniform as β → 0, and to the one best option as β → ∞."""
    n = len(menu)
    given(one_length=len(f) == n, offered=x in range(n) and menu[x])
    options = sum(1 for y in range(n) if menu[y])
    show(tends_to((choice_at(f, β, menu, x) for β in towards(0)), 1 / options))
    show(
        all(
            tends_to((choice_at(f, β, menu, x) for β in towards(infinity)), indicator(x == b))
            for b in range(n)
            if is_only_best(f, menu, b)
        )
    )
    example(f=[0, 0, 1], menu=[True, True, True], x=0)
    term_below_sum(lambda y: 1 if menu[y] else 0, x, 0, n)
    for y in range(n):
        weight_limits(f[y] - f[x])
    choice_along(f, menu, x, x, lambda t: 1 / t, lambda y: 1)
    choice_along(f, menu, x, x, lambda t: -(1 / t), lambda y: 1)
    for b in range(n):
        if is_only_best(f, menu, b):
            for y in range(n):
                if menu[y]:
                    weight_limits(f[y] - f[b])
                    assert f[y] - f[b] <= 0 and indicator(f[y] - f[b] == 0) == indicator(y == b)
                    assert tends_to(
                        (exp(β * (f[y] - f[b])) for β in towards(infinity)), indicator(y == b)
                    )
            sum_equal(
                lambda y: indicator(y == b) if menu[y] else 0, lambda y: indicator(y == b), 0, n
            )
            assert sum(indicator(y == b) for y in range(n) if menu[y]) == 1
            choice_along(f, menu, x, b, lambda t: t, lambda y: indicator(y == b))
            assert tends_to(
                (choice_at(f, β, menu, x) for β in towards(infinity)), indicator(x == b)
            )
    for u in every(Real):  # the choice has a value along each of the three paths
        choice_by_relative_weights(f, u, menu, x, x)
    for u in every(Real):
        choice_by_relative_weights(f, 1 / u, menu, x, x)
    for u in every(Real):
        choice_by_relative_weights(f, -(1 / u), menu, x, x)
