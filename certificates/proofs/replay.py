"""Replay a proof: each step is one call of a kernel's rule, and the end is the kernel's award."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from certificates.instances.format import Rejected
from certificates.kernel import rules
from certificates.kernel.awards import Award, award
from certificates.kernel.rules import RULES, KernelError, Theorem
from certificates.language import limits
from certificates.language.proofs import Lemma
from certificates.language.statements import Instance, Statement
from certificates.language.terms import TRUE, Term, make
from certificates.proofs.decoding import Decoder
from certificates.proofs.layout import Proof
from certificates.reading.scope import Meaning


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
    except Rejected:
        raise
    except (RecursionError, MemoryError) as error:
        raise Rejected("past a limit", f"{part}: it is too large to work out") from error
    except Exception as error:  # whatever stops a rule, it has made no theorem
        is_refusal = isinstance(error, KernelError)
        fault: Any = "wrong step" if is_refusal else "malformed certificate"
        raise Rejected(fault, f"{part}: {error!s:.300}") from error


def specialise(theorem: Theorem, *terms: Term) -> Theorem:
    """From A ⊢ ∀x ∈ D. p x, conclude A ⊢ t ∈ D → p t, for each term in turn."""
    for term in terms:
        domain, body = theorem.conclusion.args
        theorem = rules.modus_ponens(rules.instance(domain, body, term), theorem)
    return theorem


STEPS: Mapping[str, Callable[..., Theorem | None]] = {**RULES, "specialise": specialise}
"""The kernel's rules, and one abbreviation."""


class Replay:
    """Raises Rejected. With no solver, a solver step becomes a lemma that nobody has proved."""

    def __init__(self, proof: Proof, declared: Mapping[str, Meaning], has_solver: bool) -> None:
        limits.make_room()
        self.proof, self.has_solver = proof, has_solver
        self.assumed: list[Lemma] = []
        self.decoder = Decoder(declared, proof.terms)

    def everything(self) -> None:
        """Replay every step and read every term, whether or not the conclusion needs it."""
        self.theorems(range(len(self.proof.proof)))
        with _blaming("terms"):
            for position in range(len(self.proof.terms)):
                self.decoder.row(position)

    def theorems(self, positions: Sequence[int]) -> list[Theorem]:
        """The theorems of these steps. All before them are replayed, once."""
        done = self.decoder.theorems
        for written in self.proof.proof[len(done) : max([-1, *positions]) + 1]:
            with _blaming(f"step {len(done)}"):
                done.append(self._step(*written))
        with _blaming("theorems"):
            return [self.decoder.read(Theorem, position) for position in positions]

    def instance(self, written: Mapping[str, Any]) -> Instance:
        with _blaming("values"):
            return {name: self.decoder.read(Term, value) for name, value in written.items()}

    def award(
        self,
        statement: Statement,
        lemmas: Iterable[Lemma],
        values: Instance | None = None,
        others: Sequence[Instance] = (),
    ) -> Award:
        """What the proof shows of this statement, whichever statement it was written for."""
        proof, theorems = self.proof, self.theorems(self.proof.theorems)
        values = self.instance(proof.values) if values is None else values
        with _blaming("the end"):
            offered = [*self.assumed, *lemmas]
            return award(
                proof.establishes, statement, theorems, offered, proof.order, values, others
            )

    def _step(self, name: str, *written: Any) -> Theorem:
        if name not in STEPS:
            raise KernelError(f"there is no rule {name!r:.60}")
        arguments = self.decoder.arguments(STEPS[name], list(written))
        if name == "solve" and not self.has_solver:
            return self._supposed(*arguments[:2])
        if (theorem := STEPS[name](*arguments)) is None:
            raise KernelError(f"{name} does not find it true")
        return theorem

    def _supposed(self, p: Term, premises: Sequence[Theorem]) -> Theorem:
        step = make("implies", make("and", *(premise.conclusion for premise in premises)), p)
        variables = tuple(sorted(step.free, key=lambda v: (v.name, str(v.sort))))
        name = f"solver step {len(self.decoder.theorems)}"
        self.assumed.append(Lemma(name, name, Statement(variables, (), (step,))))
        theorem = rules.assume(self.assumed[-1].statement.formula)
        if theorem.conclusion is not TRUE:
            theorem = specialise(theorem, *variables)
        return rules.arithmetic(p, [theorem, *premises], ())
