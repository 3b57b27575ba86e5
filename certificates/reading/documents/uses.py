"""What a paper's letters are, as far as their use shows: numbers, vectors, functions and so on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from certificates.reading.documents.spelling import family
from certificates.reading.latex.tree import Node

MOMENTS = ("E", "Var", "Cov")
TRACES = "tr", "Tr", "trace"
MATRIX_ORDERS = r"\prec", r"\succ", r"\preceq", r"\succeq"
INNER = r"\langle\rangle"
COUNTERS = frozenset("i j k l m n d ell K M N T".split())
_RATES = frozenset("epsilon varepsilon delta eta gamma sigma".split())
_CONSTANTS = frozenset("alpha beta kappa lambda rho tau c p q t B C D G L R".split())
_WEIGHTS = frozenset("p q P pi".split())


@dataclass(frozen=True)
class Uses:
    """Kinds go by a letter's family, and the rest by its symbol."""

    kinds: dict[str, str] = field(default_factory=dict)
    """`number`, `vector` or `matrix`. The key x[] is for x with a subscript."""
    calls: dict[str, bool] = field(default_factory=dict)
    """Whether a bracket after it holds its argument, and not a factor."""
    random: set[str] = field(default_factory=set)
    integers: set[str] = field(default_factory=set)
    positive: set[str] = field(default_factory=set)
    """Those that divide, or stand under a root or a logarithm."""
    sets: set[str] = field(default_factory=set)
    symmetric: set[str] = field(default_factory=set)
    complex: set[str] = field(default_factory=set)
    members: set[str] = field(default_factory=set)
    """Those that were said to lie in a set that has only a name."""

    def kind(self, name: str, is_indexed: bool = False) -> str | None:
        base, *marks = (key := family(name)).split("_")
        key = f"{key}[]" if is_indexed and f"{key}[]" in self.kinds else key
        if "grad" in marks or "hessian" in marks:
            return "vector" if "grad" in marks else "matrix"
        if "vec" in name.split("_")[1:]:
            return "vector"
        if "bold" in marks and self.kinds.get(key) in (None, "number"):
            return "matrix" if base[0].isupper() else "vector"
        return self.kinds.get(key)

    def is_random(self, name: str) -> bool:
        return name in self.random or family(name) in self.random

    def is_array(self, node: Node) -> bool:
        kind = node.kind == "letter" and self.kind(node.text, bool(node.parts))
        return kind in ("vector", "matrix")

    def is_usually_positive(self, name: str) -> bool:
        stem = re.split(r"[_\[(@]", name)[0]
        if stem in _WEIGHTS and stem != name:
            return True
        is_constant = stem in _CONSTANTS and "[" not in name and "@" not in name
        return "(" not in name and (
            name in self.positive or name in COUNTERS or stem in _RATES or is_constant
        )

    def about(self, names: Iterable[str]) -> "Uses":
        """What is known of these letters."""
        bases = {name.partition("_")[0] for name in names}

        def kept(keys: Iterable[str]) -> list[str]:
            return sorted(key for key in keys if re.split(r"[_\[]", key)[0] in bases)

        marked = self.random, self.integers, self.positive, self.sets, self.symmetric
        return Uses(
            {key: self.kinds[key] for key in kept(self.kinds)},
            {key: self.calls[key] for key in kept(self.calls)},
            *(set(kept(keys)) for keys in (*marked, self.complex, self.members)),
        )

    def then(self, later: "Uses") -> "Uses":
        return Uses(
            self.kinds | later.kinds,
            self.calls | later.calls,
            self.random | later.random,
            later.integers,
            self.positive | later.positive,
            later.sets,
            later.symmetric,
            self.complex | later.complex,
            self.members | later.members,
        )


def symbol(letter: Node) -> str:
    """A letter with a hole for each index, as x[#] for x_{k+1}."""
    return letter.text + (f"[{', '.join('#' * len(letter.parts))}]" if letter.parts else "")


def head(node: Node) -> Node:
    """The letter of x, f(x), x^2 or f^2(x); and otherwise what stands in its place."""
    while node.kind in ("call", "pow", "prime"):
        node = node.parts[0]
    return node


def is_capital(name: str) -> bool:
    return name[0].isupper()
