"""The rules for O and o."""

from claims.library.limits import (
    Curve,
    big_o_by_bound,
    big_o_constant,
    eventually_beyond,
    eventually_threshold,
    little_o_threshold,
)
from claims.notation import (
    O,
    Real,
    axiom,
    eventually,
    every,
    given,
    infinity,
    lemma,
    o,
    show,
    towards,
)


@lemma
def big_o_in_turn(f: Curve, g: Curve, h: Curve) -> None:
    """O of O is O."""
    given(
        first=eventually(f(t) == O(g(t)) for t in towards(infinity)),
        second=eventually(g(t) == O(h(t)) for t in towards(infinity)),
    )
    show(eventually(f(t) == O(h(t)) for t in towards(infinity)))
    A = big_o_constant(f, g)
    a = eventually_threshold(lambda t: abs(f(t)) <= A * abs(g(t)))
    B = big_o_constant(g, h)
    b = eventually_threshold(lambda t: abs(g(t)) <= B * abs(h(t)))
    for s in every(Real):
        if s > max(a, b):
            assert abs(f(s)) <= A * abs(g(s)) and abs(g(s)) <= B * abs(h(s))
            assert abs(f(s)) <= abs(A) * abs(g(s)) <= abs(A) * (B * abs(h(s)))
            assert abs(f(s)) <= abs(A) * B * abs(h(s))
    eventually_beyond(lambda t: abs(f(t)) <= abs(A) * B * abs(h(t)), max(a, b))
    big_o_by_bound(lambda t: f(t), lambda t: h(t), abs(A) * B)


@lemma
def little_o_then_big_o(f: Curve, g: Curve, h: Curve) -> None:
    """o of O is o."""
    given(
        first=eventually(f(t) == o(g(t)) for t in towards(infinity)),
        second=eventually(g(t) == O(h(t)) for t in towards(infinity)),
    )
    show(eventually(f(t) == o(h(t)) for t in towards(infinity)))
    B = big_o_constant(g, h)
    b = eventually_threshold(lambda t: abs(g(t)) <= B * abs(h(t)))
    for eps in every(Real):
        if eps > 0:
            part = eps / (abs(B) + 1)
            a = little_o_threshold(f, g, part)
            for s in every(Real):
                if s > max(a, b):
                    assert abs(f(s)) <= part * abs(g(s)) and abs(g(s)) <= B * abs(h(s))
                    assert abs(g(s)) <= (abs(B) + 1) * abs(h(s))
                    assert abs(f(s)) <= part * ((abs(B) + 1) * abs(h(s)))
                    assert abs(f(s)) <= eps * abs(h(s))
            eventually_beyond(lambda t: abs(f(t)) <= eps * abs(h(t)), max(a, b))
    axiom("little_o_definition", lambda t: f(t), lambda t: h(t))


@lemma
def big_o_then_little_o(f: Curve, g: Curve, h: Curve) -> None:
    """O of o is o."""
    given(
        first=eventually(f(t) == O(g(t)) for t in towards(infinity)),
        second=eventually(g(t) == o(h(t)) for t in towards(infinity)),
    )
    show(eventually(f(t) == o(h(t)) for t in towards(infinity)))
    A = big_o_constant(f, g)
    a = eventually_threshold(lambda t: abs(f(t)) <= A * abs(g(t)))
    for eps in every(Real):
        if eps > 0:
            part = eps / (abs(A) + 1)
            b = little_o_threshold(g, h, part)
            for s in every(Real):
                if s > max(a, b):
                    assert abs(f(s)) <= A * abs(g(s)) and abs(g(s)) <= part * abs(h(s))
                    assert (
                        abs(f(s)) <= (abs(A) + 1) * abs(g(s)) <= (abs(A) + 1) * (part * abs(h(s)))
                    )
                    assert abs(f(s)) <= eps * abs(h(s))
            eventually_beyond(lambda t: abs(f(t)) <= eps * abs(h(t)), max(a, b))
    axiom("little_o_definition", lambda t: f(t), lambda t: h(t))


@lemma
def big_o_sum(f: Curve, g: Curve, h: Curve) -> None:
    """A sum of terms that are O(h) is O(h)."""
    given(
        first=eventually(f(t) == O(h(t)) for t in towards(infinity)),
        second=eventually(g(t) == O(h(t)) for t in towards(infinity)),
    )
    show(eventually(f(t) + g(t) == O(h(t)) for t in towards(infinity)))
    A = big_o_constant(f, h)
    a = eventually_threshold(lambda t: abs(f(t)) <= A * abs(h(t)))
    B = big_o_constant(g, h)
    b = eventually_threshold(lambda t: abs(g(t)) <= B * abs(h(t)))
    for s in every(Real):
        if s > max(a, b):
            assert abs(f(s)) <= A * abs(h(s)) and abs(g(s)) <= B * abs(h(s))
            assert abs(f(s) + g(s)) <= (A + B) * abs(h(s))
    eventually_beyond(lambda t: abs(f(t) + g(t)) <= (A + B) * abs(h(t)), max(a, b))
    big_o_by_bound(lambda t: f(t) + g(t), lambda t: h(t), (A + B))


@lemma
def little_o_sum(f: Curve, g: Curve, h: Curve) -> None:
    """A sum of terms that are o(h) is o(h)."""
    given(
        first=eventually(f(t) == o(h(t)) for t in towards(infinity)),
        second=eventually(g(t) == o(h(t)) for t in towards(infinity)),
    )
    show(eventually(f(t) + g(t) == o(h(t)) for t in towards(infinity)))
    for eps in every(Real):
        if eps > 0:
            a = little_o_threshold(f, h, eps / 2)
            b = little_o_threshold(g, h, eps / 2)
            for s in every(Real):
                if s > max(a, b):
                    assert abs(f(s)) <= eps / 2 * abs(h(s)) and abs(g(s)) <= eps / 2 * abs(h(s))
                    assert abs(f(s) + g(s)) <= eps * abs(h(s))
            eventually_beyond(lambda t: abs(f(t) + g(t)) <= eps * abs(h(t)), max(a, b))
    axiom("little_o_definition", lambda t: f(t) + g(t), lambda t: h(t))


@lemma
def big_o_product(f: Curve, g: Curve, p: Curve, q: Curve, F: Curve, G: Curve) -> None:
    """Orders multiply."""
    given(
        first=eventually(f(t) == O(p(t)) for t in towards(infinity)),
        second=eventually(g(t) == O(q(t)) for t in towards(infinity)),
        factors=all(F(t) == f(t) * g(t) and G(t) == p(t) * q(t) for t in every(Real)),
    )
    show(eventually(F(t) == O(G(t)) for t in towards(infinity)))
    A = big_o_constant(f, p)
    a = eventually_threshold(lambda t: abs(f(t)) <= A * abs(p(t)))
    B = big_o_constant(g, q)
    b = eventually_threshold(lambda t: abs(g(t)) <= B * abs(q(t)))
    for s in every(Real):
        if s > max(a, b):
            assert abs(f(s)) <= A * abs(p(s)) and abs(g(s)) <= B * abs(q(s))
            assert abs(F(s)) == abs(f(s)) * abs(g(s)) and abs(G(s)) == abs(p(s)) * abs(q(s))
            assert abs(f(s)) * abs(g(s)) <= A * abs(p(s)) * (B * abs(q(s)))
            assert abs(F(s)) <= A * B * abs(G(s))
    eventually_beyond(lambda t: abs(F(t)) <= A * B * abs(G(t)), max(a, b))
    big_o_by_bound(lambda t: F(t), lambda t: G(t), A * B)


@lemma
def little_o_product(f: Curve, g: Curve, p: Curve, q: Curve, F: Curve, G: Curve) -> None:
    """o times O is o."""
    given(
        first=eventually(f(t) == o(p(t)) for t in towards(infinity)),
        second=eventually(g(t) == O(q(t)) for t in towards(infinity)),
        factors=all(F(t) == f(t) * g(t) and G(t) == p(t) * q(t) for t in every(Real)),
    )
    show(eventually(F(t) == o(G(t)) for t in towards(infinity)))
    B = big_o_constant(g, q)
    b = eventually_threshold(lambda t: abs(g(t)) <= B * abs(q(t)))
    for eps in every(Real):
        if eps > 0:
            part = eps / (abs(B) + 1)
            a = little_o_threshold(f, p, part)
            for s in every(Real):
                if s > max(a, b):
                    assert abs(f(s)) <= part * abs(p(s)) and abs(g(s)) <= B * abs(q(s))
                    assert abs(F(s)) == abs(f(s)) * abs(g(s)) and abs(G(s)) == abs(p(s)) * abs(q(s))
                    assert abs(g(s)) <= (abs(B) + 1) * abs(q(s))
                    assert abs(f(s)) * abs(g(s)) <= part * abs(p(s)) * ((abs(B) + 1) * abs(q(s)))
                    assert abs(F(s)) <= eps * abs(G(s))
            eventually_beyond(lambda t: abs(F(t)) <= eps * abs(G(t)), max(a, b))
    axiom("little_o_definition", lambda t: F(t), lambda t: G(t))


@lemma
def big_o_by_ratio(f: Curve, g: Curve) -> None:
    """f is O(g) if f/g is bounded."""
    given(
        nonzero=eventually(g(t) != 0 for t in towards(infinity)),
        ratio=eventually(f(t) / g(t) == O(1) for t in towards(infinity)),
    )
    show(eventually(f(t) == O(g(t)) for t in towards(infinity)))
    A = big_o_constant(lambda t: f(t) / g(t), lambda t: 1)
    a = eventually_threshold(lambda t: abs(f(t) / g(t)) <= A)
    b = eventually_threshold(lambda t: g(t) != 0)
    for s in every(Real):
        if s > max(a, b):
            assert abs(f(s) / g(s)) <= A and g(s) != 0
            assert abs(f(s)) <= A * abs(g(s))
    eventually_beyond(lambda t: abs(f(t)) <= A * abs(g(t)), max(a, b))
    big_o_by_bound(lambda t: f(t), lambda t: g(t), A)


@lemma
def little_o_by_ratio(f: Curve, g: Curve) -> None:
    """f is o(g) if f/g tends to 0."""
    given(
        nonzero=eventually(g(t) != 0 for t in towards(infinity)),
        ratio=eventually(f(t) / g(t) == o(1) for t in towards(infinity)),
    )
    show(eventually(f(t) == o(g(t)) for t in towards(infinity)))
    b = eventually_threshold(lambda t: g(t) != 0)
    for eps in every(Real):
        if eps > 0:
            a = little_o_threshold(lambda t: f(t) / g(t), lambda t: 1, eps)
            for s in every(Real):
                if s > max(a, b):
                    assert abs(f(s) / g(s)) <= eps and g(s) != 0
                    assert abs(f(s)) <= eps * abs(g(s))
            eventually_beyond(lambda t: abs(f(t)) <= eps * abs(g(t)), max(a, b))
    axiom("little_o_definition", lambda t: f(t), lambda t: g(t))
