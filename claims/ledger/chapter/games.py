"""Section 43.6: choices near indifference, and when it pays to misreport."""

from collections.abc import Callable

from claims.ledger.chapter.manipulation import (
    Profile,
    Rule,
    blocking_reaches_every_pair,
    can_block,
    elects_three,
    first_favourite,
    is_dictator,
    is_ranking_profile,
    one_voter_can_block,
    rewards_no_lie,
)
from claims.ledger.chapter.physics import logistic_link
from claims.library.normal_distribution import normal_cdf_increasing
from claims.notation import (
    Real,
    cited,
    claim,
    counterexample,
    definition,
    every,
    example,
    exists,
    given,
    implies,
    maps,
    normal_cdf,
    refuted,
    shape,
    show,
)


@claim(source="chapter, Section 43.6")
def equal_utilities_give_half() -> None:
    """With no gap in utility, the logistic and the probit link both predict 1/2."""
    show(logistic_link(0) == 1 / 2, normal_cdf(0) == 1 / 2)


@claim(source="chapter, Section 43.6")
def errors_fall_with_gap(small: Real, large: Real) -> None:
    """Under either link, the further an option is behind, the less often it is chosen."""
    given(ordered=small < large)
    show(logistic_link(-large) < logistic_link(-small), normal_cdf(-large) < normal_cdf(-small))
    normal_cdf_increasing(-large, -small)


@cited(source="chapter, Section 43.6", reason="experiments from other works")
def symmetry_breaking_findings() -> None:
    """Costly deviations are rare, and choosing between near equals changes the preference.

    In Mäs and Nax (2016), 96% of the decisions were myopic best responses. Over 43 studies, the
    change that a choice induces has Cohen's d = 0.40 (Enisman et al., 2021).
    """


@claim(source="chapter, Section 43.6")
def gibbard_satterthwaite(rule: Rule, n: int, m: int, A: Profile, B: Profile, C: Profile) -> None:
    """A strategy-proof voting rule that can elect three or more options has a dictator.

    The chapter's "reasonable" is read as usual: there is no dictator, and three options can win,
    here on the profiles A, B and C. If every option can win, the dictator's favourite does.
    """
    given(strategy_proof=rewards_no_lie(rule, n, m), three=elects_three(rule, n, m, A, B, C))
    d: int = exists()
    show(is_dictator(rule, n, m, d))
    example(rule=first_favourite, n=1, m=3, A=[[0, 1, 2]], B=[[1, 0, 2]], C=[[1, 2, 0]])
    d = one_voter_can_block(rule, n, m, A, B, C)
    for P in every(Profile):
        if is_ranking_profile(P, n, m):
            for Q in every(Profile):
                if is_ranking_profile(Q, n, m):
                    if P[d][rule(Q)] < P[d][rule(P)]:
                        blocking_reaches_every_pair(rule, n, m, d, A, B, C, Q, P)
                        assert all(P[i][rule(Q)] < P[i][rule(P)] for i in range(d, d + 1))
                        assert not can_block(rule, n, m, d, d + 1, rule(Q), rule(P))
                    assert P[d][rule(P)] <= P[d][rule(Q)]
    return d


@refuted(
    source="ours, on chapter, Section 43.6", weakens=gibbard_satterthwaite, drops="strategy_proof"
)
def dictator_despite_lies(rule: Rule, n: int, m: int, A: Profile, B: Profile, C: Profile) -> None:
    """A rule that can elect three options has a dictator, even if it never elects a favourite."""
    given(three=elects_three(rule, n, m, A, B, C))
    d: int = exists()
    show(is_dictator(rule, n, m, d))
    counterexample(
        rule=lambda P: 2 if first_favourite(P) == 0 else first_favourite(P) - 1,
        n=1,
        m=3,
        A=[[0, 1, 2]],
        B=[[1, 0, 2]],
        C=[[1, 2, 0]],
    )
    honest = [[0, 1, 2]]
    lie = [[1, 0, 2]]
    assert not is_dictator(rule, n, m, d)


@refuted(source="ours, on chapter, Section 43.6", weakens=gibbard_satterthwaite, drops="three")
def dictator_between_two(rule: Rule, n: int, m: int, A: Profile, B: Profile, C: Profile) -> None:
    """A strategy-proof rule has a dictator, even with two options.

    The counterexample elects option 0, unless both voters prefer option 1.
    """
    given(strategy_proof=rewards_no_lie(rule, n, m))
    d: int = exists()
    show(is_dictator(rule, n, m, d))
    counterexample(
        rule=lambda P: 1 if shape(P) == (2, 2) and P[0][1] == 0 and P[1][1] == 0 else 0,
        n=2,
        m=2,
        A=[[0]],
        B=[[0]],
        C=[[0]],
    )
    both = [[1, 0], [1, 0]]
    first_alone = [[1, 0], [0, 1]]
    second_alone = [[0, 1], [1, 0]]
    assert not is_dictator(rule, n, m, d)


@cited(source="chapter, Section 43.6", reason="we have the theorem only as the chapter sums it up")
def manipulation_is_not_rare() -> None:
    """On three options, a rule that is far from a dictatorship can often be manipulated.

    It must also be far from electing only two options. The probability that a lie pays is then not
    negligible (Friedgut et al., 2011).
    """


RANKINGS = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]
"""The six rankings of three options, each from best to worst."""

VotingRule = list[list[int]]
"""rule[r][s] wins when the first voter reports RANKINGS[r] and the second RANKINGS[s]."""


@definition
def place_in_ranking(r: int, option: int) -> int:
    """0 for the favourite of ranking r, and 2 for its worst option."""
    return 0 if option == RANKINGS[r][0] else 1 if option == RANKINGS[r][1] else 2


@definition(source="chapter, Section 43.6")
def is_voting_rule(rule: VotingRule) -> bool:
    """Each pair of rankings elects one of the three options."""
    return shape(rule) == (6, 6) and all(rule[r][s] in range(3) for r in range(6) for s in range(6))


@definition(source="chapter, Section 43.6")
def elects_every_option(rule: VotingRule) -> bool:
    """Each option wins on some pair of rankings."""
    return all(any(rule[r][s] == x for r in range(6) for s in range(6)) for x in range(3))


@definition(source="chapter, Section 43.6")
def is_strategy_proof(rule: VotingRule) -> bool:
    """Neither voter gets a better winner by a lie, whatever the other reports."""
    return all(
        place_in_ranking(truth, rule[truth][other]) <= place_in_ranking(truth, rule[lie][other])
        and place_in_ranking(truth, rule[other][truth]) <= place_in_ranking(truth, rule[other][lie])
        for truth in range(6)
        for lie in range(6)
        for other in range(6)
    )


@definition(source="chapter, Section 43.6")
def has_dictator(rule: VotingRule) -> bool:
    """One voter's favourite always wins."""
    first = all(rule[r][s] == RANKINGS[r][0] for r in range(6) for s in range(6))
    second = all(rule[r][s] == RANKINGS[s][0] for r in range(6) for s in range(6))
    return first or second


@claim(source="chapter, Section 43.6")
def gibbard_satterthwaite_two_voters(rule: VotingRule) -> None:
    """For two voters and three options, a strategy-proof rule that can elect each has a dictator.

    This is the smallest case of the theorem, over all 3³⁶ rules. The chapter's "reasonable" is
    read as usual: the rule can elect every option, and has no dictator.
    """
    given(
        voting_rule=is_voting_rule(rule),
        onto=elects_every_option(rule),
        strategy_proof=is_strategy_proof(rule),
    )
    show(has_dictator(rule))
    example(rule=[[RANKINGS[r][0] for s in range(6)] for r in range(6)])


@refuted(
    source="ours, on chapter, Section 43.6", weakens=gibbard_satterthwaite_two_voters, drops="onto"
)
def every_strategy_proof_rule_has_dictator(rule: VotingRule) -> None:
    """A strategy-proof rule has a dictator, even if it can elect only two of the options.

    The counterexample elects option 0, unless both voters prefer option 1 to it.
    """
    given(voting_rule=is_voting_rule(rule), strategy_proof=is_strategy_proof(rule))
    show(has_dictator(rule))
    counterexample(
        rule=[
            [0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0],
            [0, 0, 1, 1, 0, 1],
            [0, 0, 1, 1, 0, 1],
            [0, 0, 0, 0, 0, 0],
            [0, 0, 1, 1, 0, 1],
        ]
    )


@refuted(
    source="ours, on chapter, Section 43.6",
    weakens=gibbard_satterthwaite_two_voters,
    drops="strategy_proof",
)
def every_onto_rule_has_dictator(rule: VotingRule) -> None:
    """A rule that can elect every option has a dictator.

    The counterexample is plurality, with a tie going to the lower option.
    """
    given(voting_rule=is_voting_rule(rule), onto=elects_every_option(rule))
    show(has_dictator(rule))
    counterexample(rule=[[min(r // 2, s // 2) for s in range(6)] for r in range(6)])


@definition(source="chapter, Section 43.6")
def is_monotone_rule(rule: Callable[[list[int]], Real], n: int) -> bool:
    """More votes for option 1 never lower rule(votes), the probability that it is chosen."""
    return all(
        implies(all(fewer[j] <= more[j] for j in range(n)), rule(fewer) <= rule(more))
        for fewer in maps(n, 2)
        for more in maps(n, 2)
    )


@definition(source="chapter, Section 43.6")
def truth_is_best(rule: Callable[[list[int]], Real], n: int) -> bool:
    """No voter makes their own option likelier by changing their vote alone."""
    return all(
        rule(lie) <= rule(truth) if truth[i] == 1 else rule(truth) <= rule(lie)
        for i in range(n)
        for truth in maps(n, 2)
        for lie in maps(n, 2)
        if all(lie[j] == truth[j] for j in range(n) if j != i)
    )


@claim(source="chapter, Section 43.6")
def binary_query_is_strategy_proof(rule: Callable[[list[int]], Real], n: int) -> None:
    """On one binary query, no one of n voters gains by a lie under a monotone rule.

    The chapter leaves it unsaid that the rule is monotone. The rule may be random.
    """
    given(monotone=is_monotone_rule(rule, n))
    show(truth_is_best(rule, n))
    example(rule=lambda votes: 1 if sum(votes[j] for j in range(len(votes))) >= 2 else 0, n=3)


@refuted(
    source="ours, on chapter, Section 43.6",
    weakens=binary_query_is_strategy_proof,
    drops="monotone",
)
def every_binary_rule_is_strategy_proof(rule: Callable[[list[int]], Real], n: int) -> None:
    """One binary query is strategy-proof under any rule, even one that does the opposite."""
    show(truth_is_best(rule, n))
    counterexample(rule=lambda votes: 1 - sum(votes[j] for j in range(len(votes))), n=1)


@definition
def majority_choice(voters: list[int], x: int, y: int) -> int:
    """The winner of x against y, when voter i answers by the ranking RANKINGS[voters[i]]."""
    for_x = sum(
        1
        for i in range(len(voters))
        if place_in_ranking(voters[i], x) < place_in_ranking(voters[i], y)
    )
    return x if 2 * for_x > len(voters) else y


@claim(source="chapter, Section 43.6")
def sequence_of_queries_rewards_a_lie() -> None:
    """Across two majority votes, 0 against 1 and the winner against 2, a lie can pay.

    The voters rank 0 1 2, 1 2 0 and 2 0 1. The first gains by answering as if it were 1 0 2.
    """
    honest = majority_choice([0, 3, 4], majority_choice([0, 3, 4], 0, 1), 2)
    after_lie = majority_choice([2, 3, 4], majority_choice([2, 3, 4], 0, 1), 2)
    show(place_in_ranking(0, after_lie) < place_in_ranking(0, honest))
