"""Sections 43.4 and 43.4.1: when a preference has a utility."""

from collections.abc import Callable

from claims.ledger.chapter.infinite_sets import (
    PlaneUtility,
    Relation,
    is_complete_on_naturals,
    is_transitive_on_naturals,
    no_room_for_every_line,
    nudged,
    nudges_represent,
    represents_lexicographic,
    represents_on_naturals,
)
from claims.notation import (
    Real,
    cited,
    claim,
    counterexample,
    definition,
    example,
    exists,
    given,
    implies,
    refuted,
    shape,
    show,
)

Preference = list[list[bool]]
"""R[x][y] says that option x is at least as good as option y."""


@definition(source="chapter, Section 43.4")
def is_complete(R: Preference, n: int) -> bool:
    """Any two of the n options can be compared."""
    return all(R[x][y] or R[y][x] for x in range(n) for y in range(n))


@definition(source="chapter, Section 43.4")
def is_transitive(R: Preference, n: int) -> bool:
    """What is at least as good as y is at least as good as all that y is."""
    return all(
        implies(R[x][y] and R[y][z], R[x][z]) for x in range(n) for y in range(n) for z in range(n)
    )


@definition(source="chapter, Section 43.4.1")
def represents(u: list[Real], R: Preference, n: int) -> bool:
    """An option is at least as good as another exactly when its utility is at least as high."""
    return len(u) == n and all(R[x][y] == (u[x] >= u[y]) for x in range(n) for y in range(n))


@cited(source="chapter, Section 43.4.1", reason="the notation has no topological spaces")
def debreu_theorem() -> None:
    """A complete, transitive, continuous preference has a continuous utility (Debreu, 1964).

    The space must be second countable, or connected and separable. The chapter corrects the popular
    form, which allows any topological space.
    """


@cited(
    source="ours, on chapter, Section 43.4.1",
    reason="the notation has no topological spaces",
    standing="stronger",
)
def each_utility_needs_separability() -> None:
    """A preference can have a continuous utility only if its space is separable.

    This reads the chapter's "separability is necessary" as a claim about one preference.
    """


@cited(
    source="chapter, Section 43.4.1",
    reason="the notation has no topological spaces",
    corrects=each_utility_needs_separability,
)
def all_utilities_need_separability() -> None:
    """On a metric space that is not separable, some continuous preference has no utility.

    What changed: the necessity holds for metric spaces, and for all preferences at once. One
    preference may do without it: total indifference has a constant utility on any space. The
    chapter cites the survey of Hervés-Beloso and del Valle-Inclán Cruces (2019).
    """


@refuted(source="ours, on chapter, Table 43.1", standing="stronger")
def lexicographic_lacks_only_continuity() -> None:
    """The lexicographic order on ℝ² has a utility, if that need not be continuous.

    The popular claim in Table 43.1 is that it has no continuous one, which is true. This formula is
    what that wording suggests, and is ours.
    """
    u: PlaneUtility = exists()
    show(represents_lexicographic(u))
    counterexample()
    no_room_for_every_line(u)


@claim(source="chapter, Section 43.4.1", corrects=lexicographic_lacks_only_continuity)
def lexicographic_has_no_utility(u: PlaneUtility) -> None:
    """No real-valued function represents the lexicographic order on ℝ².

    What changed: continuity plays no part. The chapter cites Banerjee and Mitra (2018). Our proof
    takes a least upper bound where the usual one counts the rationals.
    """
    show(not represents_lexicographic(u))
    no_room_for_every_line(u)


@claim(source="chapter, Section 43.4.1")
def countable_preference_has_utility(R: Relation) -> None:
    """Every complete transitive relation on a countable set has a utility.

    The set is listed as options 0, 1, 2, ... A finite one is listed with repeats, which tie and so
    get one utility. Each option's utility is a finite sum over those before it.
    """
    given(complete=is_complete_on_naturals(R), transitive=is_transitive_on_naturals(R))
    u: Callable[[int], Real] = exists()
    show(represents_on_naturals(u, R))
    example(R=lambda x, y: x >= y)
    nudges_represent(R)
    return lambda x: nudged(R, x, x)


@refuted(
    source="ours, on chapter, Section 43.4.1",
    weakens=countable_preference_has_utility,
    drops="complete",
)
def incomplete_countable_preference_has_utility(R: Relation) -> None:
    """Every transitive relation on a countable set has a utility, even equality."""
    given(transitive=is_transitive_on_naturals(R))
    u: Callable[[int], Real] = exists()
    show(represents_on_naturals(u, R))
    counterexample(R=lambda x, y: x == y)
    assert u(0) >= u(1) or u(1) >= u(0)
    if represents_on_naturals(u, R):
        assert not u(0) >= u(1) and not u(1) >= u(0)


@refuted(
    source="ours, on chapter, Section 43.4.1",
    weakens=countable_preference_has_utility,
    drops="transitive",
)
def intransitive_countable_preference_has_utility(R: Relation) -> None:
    """Every complete relation on a countable set has a utility, even if only neighbours tie."""
    given(complete=is_complete_on_naturals(R))
    u: Callable[[int], Real] = exists()
    show(represents_on_naturals(u, R))
    counterexample(R=lambda x, y: x + 1 >= y)
    if represents_on_naturals(u, R):
        assert u(0) >= u(1) >= u(2) > u(0)


@claim(source="chapter, Section 43.4.1")
def finite_preference_has_utility(R: Preference, n: int) -> None:
    """Every complete transitive relation on a finite set has a utility.

    The chapter says so of countable sets, and uses the finite case.
    """
    given(square=shape(R) == (n, n), complete=is_complete(R, n), transitive=is_transitive(R, n))
    u: list[Real] = exists()
    show(represents(u, R, n))
    example(R=[[True, True], [False, True]], n=2, u=[2, 1])

    def beats(x: int, z: int) -> Real:
        return 1 if R[x][z] else 0

    wins = [sum(beats(x, z) for z in range(n)) for x in range(n)]
    for x in range(n):
        for y in range(n):
            if R[x][y]:
                assert wins[y] <= wins[x]
            else:
                assert wins[y] - wins[x] == sum(beats(y, t) - beats(x, t) for t in range(n))
            assert R[x][y] == (wins[x] >= wins[y])
    return wins


@refuted(
    source="ours, on chapter, Section 43.4.1",
    weakens=finite_preference_has_utility,
    drops="complete",
)
def incomplete_preference_has_utility(R: Preference, n: int) -> None:
    """Every transitive relation on a finite set has a utility, even with incomparable options."""
    given(square=shape(R) == (n, n), transitive=is_transitive(R, n))
    u: list[Real] = exists()
    show(represents(u, R, n))
    counterexample(R=[[True, False], [False, True]], n=2)


@refuted(
    source="ours, on chapter, Section 43.4.1",
    weakens=finite_preference_has_utility,
    drops="transitive",
)
def cyclic_preference_has_utility(R: Preference, n: int) -> None:
    """Every complete relation on a finite set has a utility, even rock, paper, scissors."""
    given(square=shape(R) == (n, n), complete=is_complete(R, n))
    u: list[Real] = exists()
    show(represents(u, R, n))
    counterexample(R=[[True, True, False], [False, True, True], [True, False, True]], n=3)


@definition(source="chapter, Section 43.4.1")
def lexicographic(first: list[Real], second: list[Real], n: int) -> Preference:
    """Point x is (first[x], second[x]). The first coordinate ranks, and the second breaks ties."""
    return [
        [first[x] > first[y] or (first[x] == first[y] and second[x] >= second[y]) for y in range(n)]
        for x in range(n)
    ]


@claim(source="chapter, Section 43.4.1")
def finite_lexicographic_has_utility(first: list[Real], second: list[Real]) -> None:
    """The lexicographic order has a utility on every finite set of points, and so on every grid."""
    n = min(len(first), len(second))
    u: list[Real] = exists()
    show(represents(u, lexicographic(first, second, n), n))
    example(first=[0, 0, 1, 1], second=[0, 1, 0, 1], u=[0, 1, 2, 3])
    finite_preference_has_utility(lexicographic(first, second, n), n)
