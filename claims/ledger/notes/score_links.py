"""Definitions 16 and 17 of the notes: the Bradley–Terry law, and its exponential link."""

from claims.notation import Real, claim, definition, exp, given, log, show


@definition(source="notes, Definition 16")
def comparison_law(a_i: Real, a_j: Real) -> Real:
    """The chance that a circuit with score a_i beats one with score a_j."""
    return a_i / (a_i + a_j)


@claim(source="notes, Definition 16")
def bradley_terry_scale_invariant(a_i: Real, a_j: Real, c: Real) -> None:
    """Multiplying the scores by one positive constant changes no comparison probability."""
    given(nonnegative=a_i >= 0 and a_j >= 0, compared=a_i + a_j > 0, positive=c > 0)
    show(comparison_law(c * a_i, c * a_j) == comparison_law(a_i, a_j))


@definition(source="notes, Definition 17")
def exponential_score_law(u_i: Real, u_j: Real) -> Real:
    """The Bradley–Terry law, when each score is the exponential of a utility."""
    return comparison_law(exp(u_i), exp(u_j))


@claim(source="notes, Definition 17")
def exponential_link_log_odds(u_i: Real, u_j: Real) -> None:
    """Under the exponential link, the log-odds of a comparison are the difference in utility."""
    odds = exponential_score_law(u_i, u_j) / exponential_score_law(u_j, u_i)
    show(log(odds) == u_i - u_j)
    assert odds == exp(u_i) / exp(u_j) == exp(u_i - u_j)
