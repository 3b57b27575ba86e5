"""The words of a claims file, typed and documented for editors, ruff and mypy.

A claims file is read and never run, so none of these computes anything: `docs/notation.md` gives
their meaning. The decorators return their function, so that importing a claims file is harmless.
"""

from collections.abc import Callable, Iterable
from typing import (
    Any,
    Literal,
    NamedTuple,
    NoReturn,
    ParamSpec,
    Protocol,
    TypeAlias,
    TypeVar,
    overload,
)

__all__ = [
    "Callable",
    "Cov",
    "E",
    "Event",
    "Matrix",
    "NamedTuple",
    "O",
    "Omega",
    "P",
    "RandomVariable",
    "RandomVector",
    "Real",
    "Sequence",
    "Theta",
    "Var",
    "Vector",
    "acos",
    "almost_surely",
    "arccos",
    "arcsin",
    "arctan",
    "asin",
    "atan",
    "axiom",
    "ceil",
    "choose",
    "cited",
    "claim",
    "comb",
    "converges",
    "cos",
    "cosh",
    "counterexample",
    "definition",
    "derivative",
    "eventually",
    "every",
    "example",
    "exists",
    "exp",
    "factorial",
    "floor",
    "from_above",
    "from_below",
    "fundamental",
    "given",
    "has_integral",
    "identity",
    "implies",
    "independent",
    "indicator",
    "inf",
    "infinity",
    "inner",
    "integrable",
    "integral",
    "invariant",
    "lemma",
    "limit",
    "log",
    "maps",
    "mean_value",
    "norm",
    "normal_cdf",
    "o",
    "omega",
    "outer",
    "pi",
    "prod",
    "proving",
    "refuted",
    "shape",
    "show",
    "sin",
    "sinh",
    "sqrt",
    "sup",
    "tan",
    "tanh",
    "tends_to",
    "tested",
    "towards",
    "trigger",
]

Real: TypeAlias = float
"""A real number. Nothing is rounded: `1/3` and `0.1` are exact."""

pi: Real = 3.141592653589793
"""The constant itself, and not this approximation to it."""

_P = ParamSpec("_P")
_T = TypeVar("_T")
_Number = TypeVar("_Number", int, float)
_Function = TypeVar("_Function", bound=Callable[..., Any])
_Claim: TypeAlias = Callable[..., Any]
_Claims: TypeAlias = _Claim | tuple[_Claim, ...] | list[_Claim]
_Standing: TypeAlias = Literal["printed", "reported", "stand-in", "stronger"]


class Sequence(Protocol):
    """Reals at every index from 0 on."""

    def __getitem__(self, index: int, /) -> Real: ...


RandomVariable: TypeAlias = float
"""A real random variable. In a formula it stands for its value."""

Event: TypeAlias = bool
"""A condition on the outcome."""

Vector: TypeAlias = Any
"""A member of any real inner-product space. Vectors add, and scale by numbers."""

RandomVector: TypeAlias = Any
"""A vector that depends on the outcome."""

Matrix: TypeAlias = Any
"""A linear map with a transpose: `A @ x`, `A @ B`, `A.T`."""

infinity: Any = float("inf")
"""No number: it can end a limit, a series or an integral."""


class _Declares(Protocol):
    """A claim is annotated `-> None`, yet a call to it gives its witnesses."""

    def __call__(self, function: Callable[_P, object], /) -> Callable[_P, Any]: ...


class _Block(Protocol):
    def __enter__(self) -> None: ...
    def __exit__(self, *details: object) -> None: ...


def _never_run() -> NoReturn:
    raise RuntimeError("a claims file is read, never run: use `claims verify FILE.py`")


def _unchanged(function: Any) -> Any:
    return _unchanged if function is None else function


def sqrt(x: Real, /) -> Real:
    """The square root that is not negative. Needs x >= 0."""
    _never_run()


def exp(x: Real, /) -> Real:
    """The exponential function. Euler's number is `exp(1)`."""
    _never_run()


def log(x: Real, base: Real = 2.718281828459045, /) -> Real:
    """The logarithm, natural unless a base is given. Needs x > 0, base > 0 and base != 1."""
    _never_run()


def tanh(x: Real, /) -> Real:
    """The hyperbolic tangent."""
    _never_run()


def sinh(x: Real, /) -> Real:
    """The hyperbolic sine."""
    _never_run()


def cosh(x: Real, /) -> Real:
    """The hyperbolic cosine."""
    _never_run()


def sin(x: Real, /) -> Real:
    """The sine, of an angle in radians."""
    _never_run()


def cos(x: Real, /) -> Real:
    """The cosine, of an angle in radians."""
    _never_run()


def tan(x: Real, /) -> Real:
    """The tangent. Needs cos(x) != 0."""
    _never_run()


def arcsin(x: Real, /) -> Real:
    """The angle from -pi/2 to pi/2 with this sine. Needs -1 <= x <= 1."""
    _never_run()


def arccos(x: Real, /) -> Real:
    """The angle from 0 to pi with this cosine. Needs -1 <= x <= 1."""
    _never_run()


def arctan(x: Real, /) -> Real:
    """The angle between -pi/2 and pi/2 with this tangent."""
    _never_run()


asin, acos, atan = arcsin, arccos, arctan


def normal_cdf(x: Real, /) -> Real:
    """The probability that a standard normal variable is at most x."""
    _never_run()


def floor(x: Real, /) -> int:
    """The greatest integer that is at most x."""
    _never_run()


def ceil(x: Real, /) -> int:
    """The least integer that is at least x."""
    _never_run()


def factorial(n: int, /) -> int:
    """The product of 1 to n. Needs n >= 0."""
    _never_run()


def comb(n: int, k: int, /) -> int:
    """The number of ways to choose k things from n. Needs n >= 0 and k >= 0."""
    _never_run()


def prod(factors: Iterable[_Number], /) -> _Number:
    """The product, as in `prod(x[i] for i in range(n))`. An empty one is 1."""
    _never_run()


def derivative(expression: Real | Callable[[Real], Real], at: Real, /) -> Real:
    """`derivative(e, x)` for a variable x, or `derivative(lambda t: e, point)`."""
    _never_run()


def E(value: _T, /, given: bool = True) -> _T:
    """The expectation, perhaps on an event of positive probability."""
    _never_run()


def P(event: bool, /, given: bool = True) -> Real:
    """The probability, perhaps on an event of positive probability."""
    _never_run()


def Var(value: Real, /) -> Real:
    """The variance."""
    _never_run()


def Cov(first: Real, second: Real, /) -> Real:
    """The covariance."""
    _never_run()


def indicator(condition: bool, /) -> int:
    """1 where the condition holds, and 0 elsewhere."""
    _never_run()


def integrable(value: Any, /) -> bool:
    """That the expectation is finite. A statement with this word assumes it of no other."""
    _never_run()


def independent(*members: Any) -> bool:
    """Mutual independence: `independent(X, Y)`, or `independent(X(i) for i in range(n))`."""
    _never_run()


def almost_surely(condition: bool = True, /) -> Any:
    """That a condition holds almost surely. `with almost_surely():` argues about one outcome."""
    _never_run()


def inner(x: Vector, y: Vector, /) -> Real:
    """The inner product."""
    _never_run()


def norm(x: Vector, /) -> Real:
    """The root of `inner(x, x)`."""
    _never_run()


def outer(x: Vector, y: Vector, /) -> Matrix:
    """The matrix that takes z to `inner(y, z)*x`."""
    _never_run()


def identity() -> Matrix:
    """The matrix that changes nothing."""
    _never_run()


def towards(point: Real, kind: type = float, /) -> Iterable[Any]:
    """An approach from both sides, or to ±infinity; `towards(infinity, int)` along the integers."""
    _never_run()


def from_above(point: Real, /) -> Iterable[Real]:
    """An approach from the right."""
    _never_run()


def from_below(point: Real, /) -> Iterable[Real]:
    """An approach from the left."""
    _never_run()


def limit(values: Iterable[Real], /) -> Real:
    """`limit(f(x) for x in towards(a))`. Needs the limit to exist."""
    _never_run()


def tends_to(values: Iterable[Real] | Real, target: Real, /) -> bool:
    """That a limit, a series or an integral to infinity exists, and is the target."""
    _never_run()


def converges(values: Iterable[Real] | Real, /) -> bool:
    """That a limit, a series or an integral to infinity exists."""
    _never_run()


def eventually(conditions: Iterable[bool], /) -> bool:
    """That a condition holds near enough to the point. It may hold O, o, Omega, omega and Theta."""
    _never_run()


def O(size: Real, /) -> Real:  # noqa: E743
    """A function that is eventually at most a multiple of this in size."""
    _never_run()


def o(size: Real, /) -> Real:
    """A function that is eventually below every positive multiple of this in size."""
    _never_run()


def Omega(size: Real, /) -> Real:
    """A function of which this is O."""
    _never_run()


def omega(size: Real, /) -> Real:
    """A function of which this is o."""
    _never_run()


def Theta(size: Real, /) -> Real:
    """A function that is both O and Omega of this."""
    _never_run()


def sup(values: Iterable[Real], /) -> Real:
    """The least upper bound. Needs some value, and some bound."""
    _never_run()


def inf(values: Iterable[Real], /) -> Real:
    """The greatest lower bound. Needs some value, and some bound."""
    _never_run()


def integral(function: Callable[[Real], Real], a: Real, b: Real, /) -> Real:
    """The integral from a to b, which may be improper at its ends. Needs it to exist."""
    _never_run()


def has_integral(function: Callable[[Real], Real], a: Real, b: Real, /) -> bool:
    """That the integral between two numbers exists."""
    _never_run()


def implies(premise: bool, conclusion: bool, /) -> bool:
    """If the premise holds, so does the conclusion, which need be defined only then."""
    _never_run()


@overload
def every(kind: type[_T], /) -> Iterable[_T]: ...
@overload
def every(kind: object, /) -> Iterable[Any]: ...
def every(kind: object, /) -> Iterable[Any]:
    """All values of a type, for `all`, `any` and a proof's `for`."""
    _never_run()


def maps(n: int, k: int, /) -> list[list[int]]:
    """All lists of n labels from `range(k)`."""
    _never_run()


def shape(table: list[Any], /) -> tuple[int, ...]:
    """A table's size along each axis, as in `shape(u) == (n, m)` or `shape(u)[1]`."""
    _never_run()


@overload
def definition(function: _Function, /) -> _Function: ...
@overload
def definition(*, source: str = "") -> Callable[[_Function], _Function]: ...
def definition(function: Any = None, /, **options: Any) -> Any:
    """Name an expression: named quantities, then `return`. It may not be recursive."""
    return _unchanged(function)


@overload
def claim(function: Callable[_P, object], /) -> Callable[_P, Any]: ...
@overload
def claim(*, source: str = "", corrects: _Claims = (), limits: _Claim = ...) -> _Declares: ...
def claim(function: Any = None, /, **options: Any) -> Any:
    """A statement that is expected to be proved. With no proof, the automatic prover runs."""
    return _unchanged(function)


def lemma(function: Callable[_P, object], /) -> Callable[_P, Any]:
    """A claim with no source."""
    return function


@overload
def refuted(function: Callable[_P, object], /) -> Callable[_P, Any]: ...
@overload
def refuted(
    *,
    source: str = "",
    standing: _Standing = "printed",
    limits: _Claim = ...,
    weakens: _Claim = ...,
    drops: str | tuple[str, ...] | list[str] = (),
) -> _Declares: ...
def refuted(function: Any = None, /, **options: Any) -> Any:
    """A statement that is expected to be false. `standing` says whose statement it is."""
    return _unchanged(function)


@overload
def tested(function: Callable[_P, object], /) -> Callable[_P, Any]: ...
@overload
def tested(*, source: str = "", corrects: _Claims = (), limits: _Claim = ...) -> _Declares: ...
def tested(function: Any = None, /, **options: Any) -> Any:
    """A statement that holds on its examples. No proof may use it."""
    return _unchanged(function)


@overload
def cited(function: Callable[_P, object], /) -> Callable[_P, Any]: ...
@overload
def cited(
    *, source: str = "", reason: str = "", corrects: _Claims = (), standing: _Standing = "printed"
) -> _Declares: ...
def cited(function: Any = None, /, **options: Any) -> Any:
    """A statement taken from the literature. Whatever is proved from it is `conditional`."""
    return _unchanged(function)


def given(**hypotheses: bool) -> None:
    """Hypotheses, each under its name: `given(positive=x > 0)`."""
    _never_run()


def show(*conclusions: bool) -> None:
    """Conclusions. The proof, if there is one, follows the last `show`."""
    _never_run()


def exists() -> Any:
    """`u: Type = exists()` says that the conclusions hold for some u."""
    _never_run()


def example(**values: object) -> None:
    """An instance of the hypotheses: a value for each parameter."""
    _never_run()


def counterexample(**values: object) -> None:
    """An instance at which a `@refuted` claim fails, where search would not find one."""
    _never_run()


def trigger(*patterns: object) -> None:
    """In the shipped library: the automation uses the lemma where all these patterns occur."""
    _never_run()


def invariant(condition: bool, /) -> None:
    """As the first line of `for k in range(a, b)`, makes the loop an induction on k."""
    _never_run()


def proving(goal: bool, /) -> _Block:
    """`with proving(P):` holds a proof of P, of which only P is kept."""
    _never_run()


def choose(candidates: Iterable[_T], /) -> _T:
    """`j = choose(j for j in range(k) if P)` proves that there is such a j, and names it."""
    _never_run()


def mean_value(function: Callable[[Real], Real], a: Real, b: Real, /) -> Real:
    """A point between a < b at which the function's derivative is its mean slope."""
    _never_run()


def fundamental(antiderivative: Callable[[Real], Real], a: Real, b: Real, /) -> None:
    """For a <= b, the function's derivative has an integral from a to b: the function's rise."""
    _never_run()


def axiom(name: str, /, *arguments: object) -> None:
    """Use one of the kernel's axioms at these arguments."""
    _never_run()
