"""The notes' prose on their own scope: Remarks 1 and 24, and Notation 2."""

from claims.notation import cited


@cited(
    source="notes, Remark 1",
    reason="It says what is assumed of real systems, and makes no mathematical claim.",
)
def remark_1() -> None:
    """The routing model is an assumption of the preprint, and no fact about language models.

    The notes' lower bound also assumes separation and a deterministic learner. Separation is
    needed (theorem_13_without_separation); determinism is not (randomized_distortion).
    """


@cited(
    source="notes, Notation 2",
    reason="It only renames the preprint's symbols, and we lack the preprint to compare.",
)
def notation_2() -> None:
    """Q, Y, C₀, H and E are the queries, responses, circuits, representations and encoders.

    Here a Model holds their numbers as N, Y, m, r and p.
    """


@cited(
    source="notes, Remark 24",
    reason="It compares assumptions, partly with results that lie outside these notes.",
)
def remark_24() -> None:
    """Rankings, win probabilities and value queries give a learner different information.

    So the lower bounds and the voting guarantee apply only where their own model does, and none
    shows that a gain on a benchmark is a new capability.
    """
