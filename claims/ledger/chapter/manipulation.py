"""Section 43.6: the theorem of Gibbard and Satterthwaite, for any numbers of voters and options.

A group of voters that can block one option by another can be split, and one half keeps that power.
So one voter has it, and then has it for every pair of options that the rule can elect.
"""

from collections.abc import Callable

from claims.library.sums import term_below_sum
from claims.notation import (
    choose,
    definition,
    every,
    example,
    exists,
    given,
    implies,
    invariant,
    lemma,
    shape,
    show,
)

Profile = list[list[int]]
"""P[i][x] is the place that voter i gives option x. The favourite has place 0."""

Rule = Callable[[Profile], int]


@definition(source="chapter, Section 43.6")
def is_ranking_profile(P: Profile, n: int, m: int) -> bool:
    """Each of n voters ranks the m options, with no ties."""
    return (
        shape(P) == (n, m)
        and all(0 <= P[i][x] < m for i in range(n) for x in range(m))
        and all(P[i][x] != P[i][y] for i in range(n) for x in range(m) for y in range(m) if x != y)
    )


@definition
def others_agree(P: Profile, Q: Profile, n: int, m: int, liar: int) -> bool:
    """The profiles differ in one voter's ranking at most."""
    return all(P[i][x] == Q[i][x] for i in range(n) for x in range(m) if i != liar)


@definition(source="chapter, Section 43.6")
def rewards_no_lie(rule: Rule, n: int, m: int) -> bool:
    """The rule elects an option, and no voter gets a better one by a lie of their own."""
    return all(0 <= rule(P) < m for P in every(Profile) if is_ranking_profile(P, n, m)) and all(
        truth[liar][rule(truth)] <= truth[liar][rule(lie)]
        for truth in every(Profile)
        if is_ranking_profile(truth, n, m)
        for lie in every(Profile)
        if is_ranking_profile(lie, n, m)
        for liar in range(n)
        if others_agree(truth, lie, n, m, liar)
    )


@definition(source="chapter, Section 43.6")
def is_dictator(rule: Rule, n: int, m: int, d: int) -> bool:
    """The winner is always voter d's favourite, of the options that the rule ever elects."""
    return 0 <= d < n and all(
        P[d][rule(P)] <= P[d][rule(Q)]
        for P in every(Profile)
        if is_ranking_profile(P, n, m)
        for Q in every(Profile)
        if is_ranking_profile(Q, n, m)
    )


@definition
def first_favourite(P: Profile) -> int:
    """The rule by which voter 0 chooses among three options."""
    if shape(P)[0] >= 1 and shape(P)[1] == 3:
        return 0 if P[0][0] == 0 else 1 if P[0][1] == 0 else 2
    return 0


@lemma
def profile_by_tiers(tier: Callable[[int, int], int], n: int, m: int) -> None:
    """Voters who sort the options into tiers can break the ties within each tier."""
    given(sizes=n >= 0 and m >= 0)
    P: Profile = exists()
    show(
        is_ranking_profile(P, n, m),
        all(
            implies(tier(i, x) < tier(i, y), P[i][x] < P[i][y])
            for i in range(n)
            for x in range(m)
            for y in range(m)
        ),
    )
    example(tier=lambda i, x: 0, n=1, m=2, P=[[0, 1]])

    def ahead(i: int, x: int, y: int) -> int:
        return 1 if tier(i, x) < tier(i, y) or (tier(i, x) == tier(i, y) and x < y) else 0

    def place(i: int, y: int) -> int:
        return sum(ahead(i, x, y) for x in range(m))

    for i in range(n):
        for x in range(m):
            term_below_sum(lambda z: 1 - ahead(i, z, x), x, 0, m)
            assert 0 <= place(i, x) < m
    for i in range(n):
        for x in range(m):
            for y in range(m):
                if ahead(i, x, y) == 1:
                    term_below_sum(lambda z: ahead(i, z, y) - ahead(i, z, x), x, 0, m)
                    assert place(i, x) < place(i, y)
    return [[place(i, x) for x in range(m)] for i in range(n)]


@lemma
def lie_does_not_pay(rule: Rule, n: int, m: int, truth: Profile, lie: Profile, liar: int) -> None:
    """Strategy-proofness, for one lie."""
    given(strategy_proof=rewards_no_lie(rule, n, m))
    given(profiles=is_ranking_profile(truth, n, m) and is_ranking_profile(lie, n, m))
    given(one_liar=0 <= liar < n and others_agree(truth, lie, n, m, liar))
    show(0 <= rule(truth) < m, 0 <= rule(lie) < m)
    show(truth[liar][rule(truth)] <= truth[liar][rule(lie)])
    example(rule=lambda P: 0, n=1, m=1, truth=[[0]], lie=[[0]], liar=0)


@lemma
def winner_survives_a_rise(rule: Rule, n: int, m: int, P: Profile, Q: Profile) -> None:
    """A winner still wins if, in each ranking, it stays ahead of all that it was ahead of."""
    given(strategy_proof=rewards_no_lie(rule, n, m))
    given(profiles=is_ranking_profile(P, n, m) and is_ranking_profile(Q, n, m))
    a = rule(P)
    given(
        rises=all(implies(P[i][a] < P[i][x], Q[i][a] < Q[i][x]) for i in range(n) for x in range(m))
    )
    show(rule(Q) == a)
    example(rule=lambda P: 0, n=1, m=1, P=[[0]], Q=[[0]])

    def switched(k: int) -> Profile:
        return [[Q[i][x] if i < k else P[i][x] for x in range(m)] for i in range(n)]

    assert switched(0) == P and switched(n) == Q
    for k in range(n):
        invariant(rule(switched(k)) == a)
        lie_does_not_pay(rule, n, m, switched(k), switched(k + 1), k)
        lie_does_not_pay(rule, n, m, switched(k + 1), switched(k), k)
        b = rule(switched(k + 1))
        assert P[k][a] <= P[k][b] and Q[k][b] <= Q[k][a]
        assert P[k][a] == P[k][b]


@lemma
def supporters_keep_out(rule: Rule, n: int, m: int, P: Profile, Q: Profile) -> None:
    """A winner keeps a rival from winning, as long as those who preferred it to the rival do."""
    given(strategy_proof=rewards_no_lie(rule, n, m))
    given(profiles=is_ranking_profile(P, n, m) and is_ranking_profile(Q, n, m))
    a = rule(P)
    b = rule(Q)
    given(loyal=all(implies(P[i][a] < P[i][b], Q[i][a] < Q[i][b]) for i in range(n)))
    show(a == b)
    example(rule=lambda P: 0, n=1, m=1, P=[[0]], Q=[[0]])
    assert 0 <= a < m and 0 <= b < m
    raised = profile_by_tiers(lambda i, x: Q[i][x] if x == a or x == b else m, n, m)
    for i in range(n):
        for x in range(m):
            assert Q[i][a] < m and Q[i][b] < m
            assert implies(Q[i][b] < Q[i][x], raised[i][b] < raised[i][x])
    winner_survives_a_rise(rule, n, m, Q, raised)
    for i in range(n):
        for x in range(m):
            assert Q[i][a] < m and implies(P[i][a] < P[i][b], Q[i][a] < Q[i][b])
            assert implies(P[i][a] < P[i][x], raised[i][a] < raised[i][x])
    winner_survives_a_rise(rule, n, m, P, raised)


@definition
def elects(rule: Rule, n: int, m: int, P: Profile, a: int) -> bool:
    """Option a wins on the profile P."""
    return is_ranking_profile(P, n, m) and rule(P) == a


@definition
def can_block(rule: Rule, n: int, m: int, low: int, high: int, a: int, b: int) -> bool:
    """Option b never wins when the voters in range(low, high) prefer a to it."""
    return all(
        rule(P) != b
        for P in every(Profile)
        if is_ranking_profile(P, n, m) and all(P[i][a] < P[i][b] for i in range(low, high))
    )


@lemma
def supporters_can_block(
    rule: Rule, n: int, m: int, P: Profile, low: int, high: int, a: int, b: int
) -> None:
    """A group that holds all who prefer the winner a to b can block b by a."""
    given(strategy_proof=rewards_no_lie(rule, n, m))
    given(wins=elects(rule, n, m, P, a), rival=0 <= b < m and b != a)
    given(group=0 <= low and high <= n)
    given(supporters=all(implies(P[i][a] < P[i][b], low <= i < high) for i in range(n)))
    show(can_block(rule, n, m, low, high, a, b))
    example(rule=lambda P: 0, n=1, m=2, P=[[0, 1]], low=0, high=1, a=0, b=1)
    for Q in every(Profile):
        if is_ranking_profile(Q, n, m) and all(Q[i][a] < Q[i][b] for i in range(low, high)):
            if rule(Q) == b:
                supporters_keep_out(rule, n, m, P, Q)
            assert rule(Q) != b


@lemma
def unanimity_blocks(rule: Rule, n: int, m: int, A: Profile, a: int, b: int) -> None:
    """All the voters together can block any option by one that the rule can elect."""
    given(strategy_proof=rewards_no_lie(rule, n, m))
    given(electable=elects(rule, n, m, A, a), rival=0 <= b < m and b != a)
    show(can_block(rule, n, m, 0, n, a, b))
    example(rule=lambda P: 0, n=1, m=2, A=[[0, 1]], a=0, b=1)
    supporters_can_block(rule, n, m, A, 0, n, a, b)


@lemma
def blocking_group_splits(
    rule: Rule, n: int, m: int, A: Profile, low: int, cut: int, high: int, a: int, b: int, c: int
) -> None:
    """If a group can block b by a, one part can block c by a, or the other can block b by c.

    The parts and the remaining voters are given Condorcet's three rankings.
    """
    given(strategy_proof=rewards_no_lie(rule, n, m))
    given(options=0 <= a < m and 0 <= b < m and 0 <= c < m and a != b and b != c and c != a)
    given(electable=elects(rule, n, m, A, a), parts=0 <= low <= cut <= high <= n)
    given(blocks=can_block(rule, n, m, low, high, a, b))
    show(can_block(rule, n, m, low, cut, a, c) or can_block(rule, n, m, cut, high, c, b))
    example(rule=lambda P: 0, n=1, m=3, A=[[0, 1, 2]], low=0, cut=1, high=1, a=0, b=1, c=2)

    def tier(i: int, x: int) -> int:
        return (
            (0 if x == a else 1 if x == b else 2 if x == c else 3)
            if low <= i < cut
            else (0 if x == c else 1 if x == a else 2 if x == b else 3)
            if cut <= i < high
            else (0 if x == b else 1 if x == c else 2 if x == a else 3)
        )

    P = profile_by_tiers(tier, n, m)
    winner = rule(P)
    assert 0 <= winner < m
    assert all(P[i][a] < P[i][b] for i in range(low, high))
    assert winner != b
    if winner == a:
        for i in range(n):
            assert low <= i < cut or P[i][c] < P[i][a]
        supporters_can_block(rule, n, m, P, low, cut, a, c)
    elif winner == c:
        for i in range(n):
            assert cut <= i < high or P[i][b] < P[i][c]
        supporters_can_block(rule, n, m, P, cut, high, c, b)
    else:
        unanimity_blocks(rule, n, m, A, a, winner)
        assert all(P[i][a] < P[i][winner] for i in range(n))
        assert False


@definition
def are_rivals(rule: Rule, n: int, m: int, A: Profile, B: Profile) -> bool:
    """The two profiles have different winners."""
    return is_ranking_profile(A, n, m) and is_ranking_profile(B, n, m) and rule(A) != rule(B)


@definition(source="chapter, Section 43.6")
def elects_three(rule: Rule, n: int, m: int, A: Profile, B: Profile, C: Profile) -> bool:
    """The three profiles have three different winners."""
    return (
        are_rivals(rule, n, m, A, B)
        and are_rivals(rule, n, m, B, C)
        and are_rivals(rule, n, m, C, A)
    )


@lemma
def blocking_spreads(
    rule: Rule, n: int, m: int, low: int, high: int, A: Profile, B: Profile, C: Profile
) -> None:
    """A group that can block b by a can block c by a, and b by c: the empty part has no power."""
    given(strategy_proof=rewards_no_lie(rule, n, m), three=elects_three(rule, n, m, A, B, C))
    given(group=0 <= low <= high <= n)
    a = rule(A)
    b = rule(B)
    c = rule(C)
    show(
        implies(
            can_block(rule, n, m, low, high, a, b),
            can_block(rule, n, m, low, high, a, c) and can_block(rule, n, m, low, high, c, b),
        )
    )
    example(
        rule=first_favourite, n=1, m=3, low=0, high=1, A=[[0, 1, 2]], B=[[1, 0, 2]], C=[[1, 2, 0]]
    )
    assert 0 <= a < m and 0 <= b < m and 0 <= c < m
    assert not can_block(rule, n, m, low, low, a, c)
    assert not can_block(rule, n, m, high, high, c, b)
    if can_block(rule, n, m, low, high, a, b):
        blocking_group_splits(rule, n, m, A, low, low, high, a, b, c)
        blocking_group_splits(rule, n, m, A, low, high, high, a, b, c)


@lemma
def one_voter_can_block(rule: Rule, n: int, m: int, A: Profile, B: Profile, C: Profile) -> None:
    """Send the voters away one by one. The rest cannot block for ever, so one who left can."""
    given(strategy_proof=rewards_no_lie(rule, n, m), three=elects_three(rule, n, m, A, B, C))
    a = rule(A)
    b = rule(B)
    c = rule(C)
    d: int = exists()
    show(0 <= d < n, can_block(rule, n, m, d, d + 1, a, c))
    example(rule=first_favourite, n=1, m=3, A=[[0, 1, 2]], B=[[1, 0, 2]], C=[[1, 2, 0]])
    assert 0 <= a < m and 0 <= b < m and 0 <= c < m
    unanimity_blocks(rule, n, m, A, a, b)
    assert not can_block(rule, n, m, n, n, a, b)
    if all(not can_block(rule, n, m, d, d + 1, a, c) for d in range(n)):
        for d in range(n):
            invariant(can_block(rule, n, m, d, n, a, b))
            blocking_group_splits(rule, n, m, A, d, d + 1, n, a, b, c)
            assert not can_block(rule, n, m, d, d + 1, a, c)
            blocking_spreads(rule, n, m, d + 1, n, C, B, A)
    return choose(d for d in range(n) if can_block(rule, n, m, d, d + 1, a, c))


@lemma
def blocking_reaches_every_pair(
    rule: Rule, n: int, m: int, d: int, A: Profile, B: Profile, C: Profile, P: Profile, Q: Profile
) -> None:
    """A voter who can block one electable option by another can do so for any two."""
    given(strategy_proof=rewards_no_lie(rule, n, m), three=elects_three(rule, n, m, A, B, C))
    given(voter=0 <= d < n, rivals=are_rivals(rule, n, m, P, Q))

    show(
        implies(
            can_block(rule, n, m, d, d + 1, rule(A), rule(C)),
            can_block(rule, n, m, d, d + 1, rule(P), rule(Q)),
        )
    )
    example(
        rule=first_favourite,
        n=1,
        m=3,
        d=0,
        A=[[0, 1, 2]],
        B=[[1, 0, 2]],
        C=[[1, 2, 0]],
        P=[[0, 1, 2]],
        Q=[[1, 0, 2]],
    )
    if rule(Q) != rule(A):
        if rule(Q) != rule(C):
            blocking_spreads(rule, n, m, d, d + 1, A, C, Q)
        if rule(P) != rule(A):
            blocking_spreads(rule, n, m, d, d + 1, A, Q, P)
    else:
        blocking_spreads(rule, n, m, d, d + 1, A, C, B)
        blocking_spreads(rule, n, m, d, d + 1, B, C, Q)
        if rule(P) != rule(B):
            blocking_spreads(rule, n, m, d, d + 1, B, Q, P)
