"""Sections 43.9 to 43.11: the chapter's summaries, and where the ledger checks their parts."""

from claims.notation import cited


@cited(source="chapter, Section 43.9", reason="a summary; each row has an entry of its own")
def common_claims_checked() -> None:
    """Table 43.1 corrects six popular claims.

    They are `probit_is_luce`, `case_v_is_luce`, `slime_moulds_are_intransitive`,
    `lexicographic_lacks_only_continuity`, `one_bit_makes_comparisons_inefficient` and
    `homophily_is_never_separable`.
    """


@cited(source="chapter, Section 43.10", reason="a judgement of the literature")
def settled_contested_missing() -> None:
    """The chapter sorts its topics into settled, contested and missing.

    What it calls settled repeats Sections 43.2, 43.3, 43.5, 43.6 and 43.8. It calls contested how
    intransitive or contextual real choices are, and how fast a utility's scale adapts. Among the
    missing are a Hodge analysis of real sessions against chance, and a private method.
    """


@cited(source="chapter, Section 43.11", reason="advice; the three calculations have their entries")
def exercises_advice() -> None:
    """With a single user, protecting what the system releases is cheaper than protecting answers.

    The exercises draw this from the cost that `exercise_43_3` checks.
    """
