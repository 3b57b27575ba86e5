"""Check proofs with no solver, each with the proofs of all its lemmas."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from certificates.errors import InputError
from certificates.instances.contents import Contents, read_contents
from certificates.instances.format import CONCLUSION, Rejected
from certificates.language.normal import normal
from certificates.language.proofs import Lemma
from certificates.proofs.layout import Proof
from certificates.proofs.replay import Replay


@dataclass(eq=False)
class Link:
    """One proof. `named` gives the proofs on offer under a lemma's id."""

    proof: Proof
    named: Callable[[str], Sequence["Link"]]
    _found: tuple[str, ...] | Rejected | None = field(default=None, init=False)

    @cached_property
    def contents(self) -> Contents:
        try:
            contents = read_contents(self.proof.definitions, self.proof.statement)
        except InputError as error:
            raise Rejected("malformed certificate", str(error)) from error
        if contents.id != self.proof.claim:
            raise Rejected("changed statement", f"it is {contents.id}'s, not {self.proof.claim}'s")
        return contents

    def left_open(self) -> tuple[str, ...]:
        """What the proof takes for granted, through all its lemmas. Raises Rejected."""
        if self._found is None:
            self._found = Rejected("wrong lemma", "the lemmas form a circle")
            try:
                self._found = self._checked()
            except Rejected as rejection:
                self._found = rejection
        if isinstance(self._found, Rejected):
            raise self._found
        return self._found

    def _checked(self) -> tuple[str, ...]:
        proof, contents = self.proof, self.contents
        offered: list[tuple[Lemma, Link]] = []
        for name in dict.fromkeys(proof.lemmas):
            if not (links := [link for link in self.named(name) if link is not self]):
                raise Rejected("wrong lemma", f"no proof of {name:.100} is beside it, or shipped")
            offered += [(Lemma(name, name, link.contents.statement), link) for link in links]
        replay = Replay(proof, contents.declared, has_solver=False)
        replay.everything()
        earned = replay.award(contents.statement, [lemma for lemma, _ in offered])
        left = [f"{CONCLUSION} of {proof.claim}"] if earned.title not in _SETTLING else []
        for used in earned.lemmas:
            if used in replay.assumed:
                left.append(f"{used.id} of {proof.claim}")
            else:
                formula = normal(used.statement.formula)
                alike = [link for m, link in offered if normal(m.statement.formula) is formula]
                left += _first_that_holds(used, alike)
        return tuple(dict.fromkeys(left))


_SETTLING = ("proved", "refuted", "vacuous", "ill-defined")


def _first_that_holds(lemma: Lemma, links: Sequence[Link]) -> tuple[str, ...]:
    why = "is not offered as true"
    for link in (link for link in links if link.proof.establishes in ("proved", "defined")):
        try:
            return link.left_open()
        except Rejected as rejection:
            why = f"is rejected: {rejection.detail}"
    raise Rejected("wrong lemma", f"it rests on {lemma.id}, which {why}"[:600])
