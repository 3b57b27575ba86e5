"""What holds of the norms and inner products that a link writes, whatever its vectors are."""

import itertools
from collections.abc import Iterator, Sequence

from certificates.language.terms import ZERO, Term, make, number, substitute
from certificates.reading.documents import words
from certificates.reading.documents.interpretation import Reader
from certificates.reading.documents.stand_ins import Norm
from certificates.reading.documents.words import Index, Words

_MOST_VECTORS = 5


def triangles(norms: Sequence[Norm]) -> Iterator[Term]:
    """Of vectors that add up to 0 with some signs, none is longer than the others together."""
    distinct = list({norm.length: norm for norm in norms}.values())[:_MOST_VECTORS]
    for count in (2, 3, 4):
        for first, *rest in itertools.combinations(distinct, count):
            ways = ((one.of, words.scaled(one.of, lambda c: make("neg", c))) for one in rest)
            sums = (words.collected(sum(way, first.of)) for way in itertools.product(*ways))
            if all(one.kind == first.kind for one in rest) and words.NOUGHT in sums:
                lengths = [one.length for one in (first, *rest)]
                for at, length in enumerate(lengths):
                    yield make("le", length, words.total(lengths[:at] + lengths[at + 1 :]))


def _aligned(reader: Reader, vector: Words, shared: dict[Term, Index]) -> tuple[Words, set[Index]]:
    """The vector and the binders around it, with one index for all binders over the same range."""
    closed, names = reader.unknowns.closed, dict[Term, Term]()

    def rename(term: Term) -> Term:
        for old in sorted(term.free & closed.keys() - names.keys(), key=lambda v: v.name):
            domain = rename(closed[old].domain)
            if domain not in shared:
                shared[domain] = Index(reader.unknowns.index(), domain, closed[old].letter)
            names[old] = shared[domain].variable
        return substitute(term, names)

    rename(reader.entry(vector))
    around = {index for index in shared.values() if index.variable in names.values()}
    return tuple(one.at(names) for one in vector), around


def angles(reader: Reader, written: Sequence[Words]) -> Iterator[Term]:
    """Cauchy–Schwarz, and that no square is negative, at every index of the sums around them."""
    shared: dict[Term, Index] = {}
    vectors = dict(_aligned(reader, vector, shared) for vector in dict.fromkeys(written))
    for u, v in itertools.combinations_with_replacement(list(vectors)[:_MOST_VECTORS], 2):
        uu, uv, vv = reader.inner(u, u), reader.inner(u, v), reader.inner(v, v)
        twice, both = make("mul", number(2), uv), make("add", uu, vv)
        facts = [
            make("le", make("mul", uv, uv), make("mul", uu, vv)),
            make("le", twice, both),
            make("le", make("neg", twice), both),
        ]
        indices = sorted(vectors[u] | vectors[v], key=lambda index: index.variable.name)
        for fact in [make("ge", uu, ZERO)] if u == v else facts:
            for index in reversed(indices):
                fact = index.over("all", fact)
            yield fact
