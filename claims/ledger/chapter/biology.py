"""Section 43.1: stochastic transitivity, and independence of irrelevant alternatives."""

from collections.abc import Callable

from claims.ledger.chapter.physics import luce, menu_has_weight
from claims.notation import (
    Real,
    cited,
    claim,
    counterexample,
    definition,
    every,
    example,
    given,
    implies,
    refuted,
    show,
)


@definition(source="chapter, Section 43.1")
def weakly_transitive(link: Callable[[Real], Real], a: Real, b: Real, c: Real) -> bool:
    """If a beats b and b beats c at least half the time, a does so against c.

    The options have utilities a, b and c, and the link turns a gap into a probability.
    """
    return implies(link(a - b) >= 1 / 2 and link(b - c) >= 1 / 2, link(a - c) >= 1 / 2)


@definition
def is_increasing_link(link: Callable[[Real], Real]) -> bool:
    """A larger gap wins strictly more often."""
    return all(implies(x < y, link(x) < link(y)) for x in every(Real) for y in every(Real))


@definition
def is_symmetric_link(link: Callable[[Real], Real]) -> bool:
    """One of the two options wins, and it does not matter which is named first."""
    return all(link(x) + link(-x) == 1 for x in every(Real))


@claim(source="ours, on chapter, Section 43.1")
def utility_is_weakly_transitive(link: Callable[[Real], Real], a: Real, b: Real, c: Real) -> None:
    """A utility with any strictly increasing symmetric link is weakly stochastically transitive.

    So a violation rules out every such model. That of the honeybees rests on an assumed ranking of
    the flowers. The link's values need not even lie between 0 and 1.
    """
    given(increasing=is_increasing_link(link), symmetric=is_symmetric_link(link))
    show(weakly_transitive(link, a, b, c))
    example(link=lambda x: 1 / 2 + x / 4, a=1, b=0, c=-1)


@refuted(
    source="ours, on chapter, Section 43.1",
    weakens=utility_is_weakly_transitive,
    drops="increasing",
)
def flat_link_is_weakly_transitive(link: Callable[[Real], Real], a: Real, b: Real, c: Real) -> None:
    """Any symmetric link will do, even one under which small gaps go unnoticed."""
    given(symmetric=is_symmetric_link(link))
    show(weakly_transitive(link, a, b, c))
    counterexample(link=lambda x: 1 if x > 1 else 0 if x < -1 else 1 / 2, a=0, b=1, c=2)


@refuted(
    source="ours, on chapter, Section 43.1",
    weakens=utility_is_weakly_transitive,
    drops="symmetric",
)
def biased_link_is_weakly_transitive(
    link: Callable[[Real], Real], a: Real, b: Real, c: Real
) -> None:
    """Any strictly increasing link will do, even one that favours the option named first."""
    given(increasing=is_increasing_link(link))
    show(weakly_transitive(link, a, b, c))
    counterexample(link=lambda x: 3 / 4 + x / 4, a=0, b=1, c=2)


@claim(source="ours, on chapter, Section 43.1")
def luce_ignores_irrelevant_alternatives(w: list[Real], menu: list[bool], x: int, y: int) -> None:
    """Under Luce's rule, the odds of x against y are the same on every menu that offers both."""
    given(
        positive=len(w) == len(menu) and all(w[z] > 0 for z in range(len(w))),
        offered=x in range(len(menu)) and y in range(len(menu)) and menu[x] and menu[y],
    )
    show(luce(w, menu, x) / luce(w, menu, y) == w[x] / w[y])
    example(w=[1, 2, 3], menu=[True, True, True], x=0, y=1)
    menu_has_weight(w, menu, x)


@cited(
    source="chapter, Table 43.1, on Section 43.1",
    reason="a claim about an experiment",
    standing="reported",
)
def slime_moulds_are_intransitive() -> None:
    """Slime moulds choose their food intransitively."""


@cited(
    source="chapter, Section 43.1",
    reason="an experiment from another work",
    corrects=slime_moulds_are_intransitive,
)
def slime_moulds_are_transitive() -> None:
    """The slime moulds of Latty and Beekman (2011) ranked their food in one transitive order.

    What changed: the principle that they broke is independence of irrelevant alternatives.
    """


@cited(source="chapter, Section 43.1", reason="experiments and models from other works")
def animal_choice_findings() -> None:
    """Animal choice is mostly transitive, and shifts with the context and the animal's state.

    Three honeybees of 15 broke weak stochastic transitivity, under an assumed ranking of the
    flowers (Shafir, 1994). Decoys work on starlings and bumblebees in some states and designs only.
    Staying too long in a patch can be rational (Harhen and Bornstein, 2023), and a utility's scale
    may adapt (Netzer, 2009).
    """
