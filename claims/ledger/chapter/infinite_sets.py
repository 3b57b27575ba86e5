"""Section 43.4.1: utilities on infinite sets of options."""

from collections.abc import Callable

from claims.library.exp_log import power_next, power_positive
from claims.notation import (
    Real,
    axiom,
    definition,
    every,
    example,
    exists,
    given,
    implies,
    invariant,
    lemma,
    show,
    sup,
)

Relation = Callable[[int, int], bool]
"""R(x, y) says that option x is at least as good as option y. The options are 0, 1, 2, ..."""


@definition(source="chapter, Section 43.4.1")
def is_complete_on_naturals(R: Relation) -> bool:
    """Any two options can be compared."""
    return all(R(x, y) or R(y, x) for x in every(int) for y in every(int) if x >= 0 and y >= 0)


@definition(source="chapter, Section 43.4.1")
def is_transitive_on_naturals(R: Relation) -> bool:
    """What is at least as good as y is at least as good as all that y is."""
    return all(
        implies(R(x, y) and R(y, z), R(x, z))
        for x in every(int)
        for y in every(int)
        for z in every(int)
        if x >= 0 and y >= 0 and z >= 0
    )


@definition(source="chapter, Section 43.4.1")
def represents_on_naturals(u: Callable[[int], Real], R: Relation) -> bool:
    """An option is at least as good as another exactly when its utility is at least as high."""
    return all(
        R(x, y) == (u(x) >= u(y)) for x in every(int) for y in every(int) if x >= 0 and y >= 0
    )


@definition
def is_unplaced(R: Relation, x: int, n: int) -> bool:
    """None of the first n options ties with x."""
    return all(not (R(x, z) and R(z, x)) for z in range(n))


@definition
def nudge(R: Relation, x: int, z: int) -> Real:
    """Until x meets its first tie, each option z moves it up or down by 4^-z."""
    if is_unplaced(R, x, z + 1):
        return (1 / 4) ** z if R(x, z) else -((1 / 4) ** z)
    return 0


@definition
def nudged(R: Relation, x: int, n: int) -> Real:
    """Where the first n options leave x."""
    return sum(nudge(R, x, z) for z in range(n))


@lemma
def nudges_stop(R: Relation, x: int, n: int) -> None:
    """An option ties with itself, so no later one moves it."""
    given(reflexive=R(x, x), later=0 <= x <= n)
    show(nudged(R, x, n) == nudged(R, x, x))
    example(R=lambda x, y: x >= y, x=1, n=2)
    for z in range(x, n):
        invariant(nudged(R, x, z) == nudged(R, x, x))
        assert not is_unplaced(R, x, z + 1)


@lemma
def nudges_keep_order(R: Relation, x: int, y: int, n: int) -> None:
    """Once an option has told x from a worse y, the later nudges are too small to undo it."""
    given(better=R(x, y) and not R(y, x), reached=0 <= x < n)
    given(reflexive=R(x, x))
    given(
        consistent=all(
            implies(R(y, z), not R(z, x) and R(x, z)) and (R(z, y) or R(y, z)) for z in range(n)
        )
    )
    show(nudged(R, x, n) > nudged(R, y, n))
    example(R=lambda x, y: x >= y, x=1, y=0, n=2)
    for z in range(n):
        invariant(
            (is_unplaced(R, x, z) and is_unplaced(R, y, z) and nudged(R, x, z) == nudged(R, y, z))
            or nudged(R, x, z) - nudged(R, y, z) >= 3 * (1 / 4) ** z
        )
        power_positive(1 / 4, z)
        power_next(1 / 4, z)
        assert is_unplaced(R, x, z + 1) == (is_unplaced(R, x, z) and not (R(x, z) and R(z, x)))
        assert is_unplaced(R, y, z + 1) == (is_unplaced(R, y, z) and not (R(y, z) and R(z, y)))
        assert implies(R(y, z), not R(z, x) and R(x, z))
        assert nudged(R, x, z + 1) == nudged(R, x, z) + nudge(R, x, z)
        assert nudged(R, y, z + 1) == nudged(R, y, z) + nudge(R, y, z)
    power_positive(1 / 4, n)
    assert not is_unplaced(R, x, n)


@lemma
def nudges_represent(R: Relation) -> None:
    """Where its nudges leave an option is a utility."""
    given(complete=is_complete_on_naturals(R), transitive=is_transitive_on_naturals(R))
    show(represents_on_naturals(lambda x: nudged(R, x, x), R))
    example(R=lambda x, y: x >= y)
    for x in every(int):
        for y in every(int):
            if x >= 0 and y >= 0:
                n = x + y + 1
                nudges_stop(R, x, n)
                nudges_stop(R, y, n)
                for z in range(n):
                    assert R(z, x) or R(x, z)
                    assert R(z, y) or R(y, z)
                    assert implies(R(x, y) and R(y, z), R(x, z))
                if not R(y, x):
                    nudges_keep_order(R, x, y, n)
                elif not R(x, y):
                    nudges_keep_order(R, y, x, n)
                else:
                    for z in range(n):
                        assert R(x, z) == R(y, z) and R(z, x) == R(z, y)
                    for z in range(n):
                        assert is_unplaced(R, x, z + 1) == is_unplaced(R, y, z + 1)
                        assert nudge(R, x, z) == nudge(R, y, z)
                    assert nudged(R, x, n) == nudged(R, y, n)
                assert R(x, y) == (nudged(R, x, x) >= nudged(R, y, y))
            assert implies(x >= 0 and y >= 0, R(x, y) == (nudged(R, x, x) >= nudged(R, y, y)))


PlaneUtility = Callable[[Real, Real], Real]


@definition(source="chapter, Section 43.4.1")
def represents_lexicographic(u: PlaneUtility) -> bool:
    """u ranks the points of ℝ² by the first coordinate, and breaks ties by the second."""
    return all(
        (x1 > y1 or (x1 == y1 and x2 >= y2)) == (u(x1, x2) >= u(y1, y2))
        for x1 in every(Real)
        for x2 in every(Real)
        for y1 in every(Real)
        for y2 in every(Real)
    )


@definition
def squashed(x: Real) -> Real:
    """The real line, mapped in order into (−1, 1)."""
    return x / (1 + abs(x))


@lemma
def squashing_keeps_order(x: Real, y: Real) -> None:
    """Squashing is bounded and strictly increasing."""
    show(-1 < squashed(x) < 1, implies(x < y, squashed(x) < squashed(y)))


@lemma
def rising_function_has_fixed_point(f: Callable[[Real], Real]) -> None:
    """Knaster and Tarski: f fixes the last point that it does not lower, and lowers all beyond."""
    given(bounded=all(-1 <= f(x) <= 1 for x in every(Real)))
    given(rising=all(f(x) <= f(y) for x in every(Real) for y in every(Real) if x <= y))
    s: Real = exists()
    show(f(s) == s, all(f(x) < x for x in every(Real) if x > s))
    example(f=lambda x: 0, s=0)
    axiom("least_upper_bound", lambda x: x <= f(x), -1, 1)
    s = sup(y for y in every(Real) if y <= f(y))
    for x in every(Real):
        assert implies(x <= f(x), x <= s and f(x) <= f(s))
    axiom("least_upper_bound", lambda x: x <= f(x), -1, f(s))
    assert s <= f(s) <= f(f(s))
    return s


@lemma
def no_room_for_every_line(u: PlaneUtility) -> None:
    """A lexicographic utility, squashed, would jump just after every x. After s it cannot."""
    show(not represents_lexicographic(u))
    if represents_lexicographic(u):
        for x in every(Real):
            squashing_keeps_order(u(x, 0), 0)
        for x in every(Real):
            for y in every(Real):
                assert implies(x < y, u(x, 0) < u(y, 0))
                squashing_keeps_order(u(x, 0), u(y, 0))
                assert implies(x <= y, squashed(u(x, 0)) <= squashed(u(y, 0)))
        s = rising_function_has_fixed_point(lambda x: squashed(u(x, 0)))
        t = squashed(u(s, 1))
        assert u(s, 0) < u(s, 1)
        squashing_keeps_order(u(s, 0), u(s, 1))
        assert s < t and u(s, 1) < u(t, 0)
        squashing_keeps_order(u(s, 1), u(t, 0))
        assert t < squashed(u(t, 0)) < t
