"""Vectors and matrices as sums of words, whose letters do not commute.

A row times a column is a number, and leaves the word as an unknown of its own. So whatever holds
for all values of those unknowns holds in every dimension.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from keyword import iskeyword

from certificates.language.normal import normal
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, abstract, make, substitute

MOST = 300
"""The most words in one expression."""


class TooLong(Exception):
    """An expression multiplies out to more than `MOST` words."""


@cache
def _text(term: Term) -> str:
    return str(normal(term))


@dataclass(frozen=True)
class Factor:
    name: str
    """With a `#` for each argument."""
    arguments: tuple[Term, ...] = ()
    is_vector: bool = False
    is_transposed: bool = False
    is_symmetric: bool = False
    inverts: tuple["Monomial", ...] = ()
    """The sum of which it is the inverse, with the greatest word first."""

    @property
    def spelling(self) -> str:
        return self.name + "ᵀ" * self.is_transposed

    @property
    def order(self) -> tuple[str, list[str]]:
        return self.spelling, list(map(_text, self.arguments))

    def with_values(self, change: Callable[[Term], Term]) -> "Factor":
        inverts = tuple(
            Monomial(change(one.coefficient), tuple(f.with_values(change) for f in one.word))
            for one in self.inverts
        )
        return replace(self, arguments=tuple(map(change, self.arguments)), inverts=inverts)


Word = tuple[Factor, ...]
IDENTITY = Factor("I", is_symmetric=True)
UNIT = "unit vector "
NOUGHT = Factor("0")


@dataclass(frozen=True)
class Index:
    variable: Term
    domain: Term
    letter: str

    def over(self, op: str, body: Term) -> Term:
        (inner,) = abstract([self.variable], body).args
        name = self.letter if self.letter.isidentifier() and not iskeyword(self.letter) else "i"
        return make(op, self.domain, make("lambda", inner, data=((name, INT),)))


@dataclass(frozen=True)
class Monomial:
    coefficient: Term
    word: Word = ()
    indices: tuple[Index, ...] = ()
    """It is summed over these, outermost first."""

    def renamed(self, fresh: Callable[[], Term]) -> "Monomial":
        return self.at({index.variable: fresh() for index in self.indices})

    def at(self, names: Mapping[Term, Term]) -> "Monomial":
        def change(term: Term) -> Term:
            return substitute(term, names)

        indices = (Index(change(i.variable), change(i.domain), i.letter) for i in self.indices)
        word = tuple(factor.with_values(change) for factor in self.word)
        return Monomial(change(self.coefficient), word, tuple(indices))


Words = tuple[Monomial, ...]
Value = Term | Words
Unknown = Callable[[Word], Term]
"""Gives the unknown that stands for a word."""


def as_words(value: Value) -> Words:
    return (Monomial(value),) if isinstance(value, Term) else value


def times(a: Term, b: Term) -> Term:
    return b if a is ONE else a if b is ONE else make("mul", a, b)


def scaled(value: Words, change: Callable[[Term], Term]) -> Words:
    return tuple(replace(one, coefficient=change(one.coefficient)) for one in value)


def array(rows: Sequence[Sequence[Term]]) -> Words:
    """A matrix that is written out, as a sum over the unit vectors of its rows and columns."""

    def unit(at: int, size: int) -> Word:
        return (Factor(f"{UNIT}{at + 1} of {size}", is_vector=True),) * (size > 1)

    width = max(map(len, rows), default=0)
    return tuple(
        Monomial(entry, unit(i, len(rows)) + transposed(unit(j, width)))
        for i, row in enumerate(rows)
        for j, entry in enumerate(row)
    )


def transposed(word: Word) -> Word:
    flipped = (f if f.is_symmetric else replace(f, is_transposed=not f.is_transposed) for f in word)
    return tuple(flipped)[::-1]


def transpose(value: Words) -> Words:
    return tuple(replace(one, word=transposed(one.word)) for one in value)


def inverse(value: Words, name: str, arguments: tuple[Term, ...]) -> Words:
    """The name and the arguments are those of the value, for when it is a sum."""
    if any(one.indices or not one.word for one in value):
        return (Monomial(ONE, (Factor(f"({name})⁻¹", arguments),)),)
    share = ONE
    if len(value) == 1:
        coefficient, word = value[0].coefficient, value[0].word
        if len(word) == 1 and word[0].is_transposed:
            return transpose(inverse(transpose(value), name, arguments))
        share = ONE if coefficient is ONE else make("div", ONE, coefficient)
        value, name = (Monomial(ONE, word),), spelling(word)
        arguments = tuple(argument for factor in word for argument in factor.arguments)
    name = name if len(value) == len(value[0].word) == 1 else f"({name})"
    terms = tuple(sorted(value, key=lambda one: _size(one.word), reverse=True))
    is_symmetric = all(transposed(one.word) == one.word for one in value)
    factor = Factor(f"{name}⁻¹", arguments, is_symmetric=is_symmetric, inverts=terms)
    return (Monomial(share, (factor,)),)


def _size(word: Word) -> tuple[int, list[tuple[str, list[str]]]]:
    return len(word) - word.count(IDENTITY), [factor.order for factor in word]


def spelling(word: Word) -> str:
    return " ".join(factor.spelling for factor in word)


def is_column(value: Value) -> bool:
    ends = [one.word[-1] for one in as_words(value) if one.word]
    return bool(ends) and all(end.is_vector and not end.is_transposed for end in ends)


def _cancelled(coefficient: Term, word: Word) -> Iterator[tuple[Term, Word]]:
    """With (A + B)⁻¹A written as I - (A + B)⁻¹B, and so with A⁻¹A as I."""
    word = tuple(factor for factor in word if factor != IDENTITY) or word[:1]
    for at, factor in enumerate(word):
        terms = transpose(factor.inverts) if factor.is_transposed else factor.inverts
        if not terms or terms[0].coefficient is not ONE:
            continue
        first, rest = terms[0].word, terms[1:]
        if any(_size(one.word) >= _size(first) for one in rest):
            continue
        for start in (at + 1, at - len(first)):
            if start >= 0 and word[start : (stop := start + len(first))] == first:
                without = word[: min(at, start)] + word[max(at + 1, stop) :]
                yield from _cancelled(coefficient, without or (IDENTITY,))
                for one in rest:
                    share = make("neg", times(coefficient, one.coefficient))
                    yield from _cancelled(share, word[:start] + one.word + word[stop:])
                return
    yield coefficient, word


def _reduced(coefficient: Term, word: Word, unknown: Unknown) -> tuple[Term, Word]:
    """With each stretch from a row to a column taken out as a number."""
    vectors = [at for at, factor in enumerate(word) if factor.is_vector]
    for start, stop in zip(vectors, vectors[1:], strict=False):
        if word[start].is_transposed and not word[stop].is_transposed:
            inside = word[start : stop + 1]
            is_plain = all(factor.name.startswith(UNIT) for factor in inside)
            number = (
                (ONE if inside[0].name == inside[1].name else ZERO) if is_plain else unknown(inside)
            )
            return _reduced(times(coefficient, number), word[:start] + word[stop + 1 :], unknown)
    return coefficient, word


def product(left: Words, right: Words, unknown: Unknown, fresh: Callable[[], Term]) -> Words:
    if len(left) * len(right) > MOST:
        raise TooLong
    right = tuple(one.renamed(fresh) if one.indices else one for one in right)
    return tuple(
        Monomial(*_reduced(coefficient, word, unknown), a.indices + b.indices)
        for a in left
        for b in right
        for coefficient, word in _cancelled(times(a.coefficient, b.coefficient), a.word + b.word)
    )


def rotations(word: Word) -> Iterator[Word]:
    """The words with the same trace."""
    for turned in (word, transposed(word)):
        yield from (turned[at:] + turned[:at] for at in range(len(word)))


def least(words: Iterable[Word]) -> Word:
    return min(words, key=lambda word: [factor.order for factor in word])


def traced(one: Monomial, unknown: Unknown, other: Unknown) -> Monomial:
    """`other` gives the unknown for the trace of a word with no vector in it."""
    for word in rotations(one.word):
        terms = [_reduced(*pair, unknown) for pair in _cancelled(one.coefficient, word)]
        if len(terms) == 1 and len(terms[0][1]) < len(one.word):
            return traced(Monomial(*terms[0], one.indices), unknown, other)
    value = other(least(rotations(one.word))) if one.word else ONE
    return Monomial(times(one.coefficient, value), (), one.indices)


def total(terms: Sequence[Term]) -> Term:
    return reduce(lambda a, b: make("add", a, b), terms) if terms else ZERO


def entry(value: Value, unknown: Unknown) -> Term:
    """One entry of the value, with an unknown for that entry of each word."""
    if isinstance(value, Term):
        return value
    terms = []
    for one in value:
        term = times(one.coefficient, unknown(one.word)) if one.word else one.coefficient
        for index in reversed(one.indices):
            term = index.over("sum", term)
        terms.append(term)
    return total(terms)


def collected(value: Words) -> Factor | None:
    """The value as one name, whose arguments are its coefficients. None if it holds a sum."""
    if any(one.indices for one in value):
        return None
    groups: dict[Word, list[Term]] = {}
    for one in value:
        groups.setdefault(one.word, []).append(one.coefficient)
    names, arguments = list[str](), list[Term]()
    for word in sorted(groups, key=lambda word: [factor.order for factor in word]):
        if normal(coefficient := total(groups[word])) is not ZERO:
            names.append(f"#·{spelling(word)}" if word else "#")
            arguments += [coefficient, *(a for factor in word for a in factor.arguments)]
    return Factor(" + ".join(names) or "0", tuple(arguments))
