"""Section 43.7: influence among users. All of it is taken from the literature."""

from claims.notation import cited


@cited(source="chapter, Section 43.7", reason="experiments from other works")
def social_influence_findings() -> None:
    """Seeing what others chose makes a group's outcome more arbitrary, and more often wrong.

    Among 4,581 people it widened partisan divides and made their sides unpredictable (Macy et al.,
    2019). With running counts on show, wrong majorities can last (Frey and van de Rijt, 2021).
    """


@cited(
    source="chapter, Table 43.1, on Section 43.7",
    reason="a result of another work, which we have only as the chapter sums it up",
    standing="reported",
)
def homophily_is_never_separable() -> None:
    """No study can tell homophily from influence, even in principle."""


@cited(
    source="chapter, Section 43.7",
    reason="a result of another work, which we have only as the chapter sums it up",
    corrects=homophily_is_never_separable,
)
def homophily_confounds_observation() -> None:
    """Observation alone generally cannot tell homophily from influence (Shalizi and Thomas, 2011).

    What changed: this holds for observational data only. Randomising who sees what separates them.
    """
