"""The random draws behind the chapter's Figures 43.1 and 43.2, from its own generator and seeds.

They are too many for the evaluator to draw again at every check, so the ledger holds them as data.
"""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from certificates.language import arithmetic as exact

WORD = 2**32
DESIGNS = 12
UTILITIES = tuple(Fraction(2 - i, 2) for i in range(5))
PAIRS = tuple(itertools.combinations(range(5), 2))
CYCLE = {(0, 1): 1, (1, 2): 1, (0, 2): -1}
SESSIONS = 200


def mulberry32(seed: int) -> Iterator[int]:
    """The generator's words. A uniform draw is a word divided by 2**32."""
    state = seed
    while True:
        state = (state + 0x6D2B79F5) % WORD
        t = (state ^ state >> 15) * (state | 1) % WORD
        t ^= (t + (t ^ t >> 7) * (t | 61)) % WORD
        yield t ^ t >> 14


def designs(dimension: int) -> list[list[int]]:
    """Figure 43.1's twelve points of the unit cube, each coordinate as a word."""
    words = mulberry32(155 + dimension)
    return [list(itertools.islice(words, dimension)) for _ in range(DESIGNS)]


def _winning_words(log_odds: Fraction) -> int:
    """How many words give a draw below the win probability. Balls decide it, so no libm does."""
    odds_against = exact.exp(-log_odds)
    return -exact.floor(exact.multiply(-WORD, exact.reciprocal(exact.add(1, odds_against))))


def wins(seed: int, answers: int, kappa: Fraction) -> list[int]:
    """How often the first option of each pair of Figure 43.2 wins, in the order AB, AC, ..., DE."""
    words = mulberry32(seed)
    gaps = (UTILITIES[i] - UTILITIES[j] + kappa * CYCLE.get((i, j), 0) for i, j in PAIRS)
    return [
        sum(word < winning for word in itertools.islice(words, answers))
        for winning in map(_winning_words, gaps)
    ]


def first_draw(answers: int) -> list[int]:
    """The session that the figure opens with, at κ = 0.6."""
    return wins(7919 * 4 + answers, answers, Fraction(3, 5))


def chance_sessions(answers: int) -> list[list[int]]:
    """The sessions with no cycle, whose mean cyclic share the figure calls the chance level."""
    return [wins(9973 * j + 7, answers, Fraction(0)) for j in range(SESSIONS)]
