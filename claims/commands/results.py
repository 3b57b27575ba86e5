"""What was found about one claim, once its lemmas have been checked too."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, singledispatch
from typing import Any

from certificates.instances.findings import examine
from certificates.instances.values import Json, encode_instance
from certificates.kernel.verdicts import Verdict as Verdict
from certificates.language.proofs import STANDINGS, Claim
from certificates.language.statements import Instance
from certificates.language.terms import Term
from certificates.printing.printer import statement_source
from claims.commands.distributions import as_written
from claims.commands.indices import with_named_indices
from claims.marks import Mark, mark_of
from solvers.prover.outcomes import Outcome

AS_EXPECTED, WRONG, UNDECIDED = 0, 1, 3
PARENT_FUEL = 200_000
"""For evaluating in the parent, where nothing can be killed."""


def worst(statuses: Iterable[int]) -> int:
    """The exit status of a whole run. Something wrong outweighs something unknown."""
    return max(statuses, key=[AS_EXPECTED, UNDECIDED, WRONG].index, default=AS_EXPECTED)


class Values(Mapping[str, Any]):
    """Read-only values by name: Fractions, tuples for tables, and text for what is irrational."""

    def __init__(self, written: Mapping[str, Json]) -> None:
        self._values = {name: _python(value) for name, value in written.items()}

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)


def _python(value: Json) -> Any:
    match value:
        case list():
            return tuple(map(_python, value))
        case dict():
            return Values(value)
        case "True" | "False":
            return value == "True"
    return Fraction(value) if re.fullmatch(r"-?\d+(/\d+)?", value) else value


def as_json(instance: Instance | None) -> dict[str, Json] | None:
    return None if instance is None else encode_instance(instance)


def as_values(instance: Instance | None) -> Values | None:
    return None if instance is None else Values(encode_instance(instance))


@singledispatch
def words(findings: object) -> str:
    """What `str` gives for the Python interface's results. `claims.terminal` supplies each."""
    return repr(findings)


class Displayed:
    """A notebook shows the same words as the terminal."""

    def __str__(self) -> str:
        return words(self)

    def _repr_html_(self) -> str:
        from html import escape

        head, _, rest = str(self).partition("\n")
        return f"<pre><strong>{escape(head)}</strong>\n{escape(rest)}</pre>"


@dataclass(frozen=True, repr=False, eq=False)
class Result(Displayed):
    """A verdict and its grounds. The fields `claim`, `outcome` and `shows_read` are not public."""

    claim: Claim
    outcome: Outcome
    verdict: Verdict
    uses: tuple[str, ...] = ()
    """The ids of the claims that the proof calls, or that the automation drew on."""
    citations: tuple[str, ...] = ()
    """The ids of the cited claims that the verdict rests on, through all its lemmas."""
    notes: tuple[str, ...] = ()
    repair: str | None = None
    """From `prove`: one more hypothesis, under which the statement has been proved."""
    seconds: float = 0.0
    shows_read: bool = False
    """Whether the reader had choices to make, so that the account says how it read."""

    @property
    def id(self) -> str:
        return self.claim.id

    @property
    def source(self) -> str:
        return self.claim.source

    @cached_property
    def mark(self) -> Mark | None:
        """How faithful it is to its source, if it stands for something in the ledger's works."""
        return mark_of(self.claim)

    @property
    def statement(self) -> str:
        stated = self.claim.statement
        return statement_source(self.id, stated) if stated else self.claim.doc

    @property
    def read(self) -> str:
        """The statement as it was read: its types, then each hypothesis, then the goal."""
        head, *lines = self.statement.split("\n    ")
        types = head.partition("(")[2].removesuffix(") -> None:")
        plain = (re.sub(r"^(given|show)\((?:\w+=(?!=))?(.*)\)$", r"\1 \2", line) for line in lines)
        return "\n".join([*([f"for {types}"] if types else []), *plain])

    @property
    def expected(self) -> str:
        return "proved" if self.claim.kind in ("claim", "lemma") else self.claim.kind

    @property
    def status(self) -> int:
        """The exit status that this result calls for."""
        if self.verdict == "unknown":
            return UNDECIDED
        found = "proved" if self.verdict == "conditional" else self.verdict
        return AS_EXPECTED if found == self.expected and not self.wrong_instances else WRONG

    @cached_property
    def wrong_instances(self) -> tuple[tuple[Instance, str], ...]:
        """Each `example` or `counterexample` of the file's that is none, and why."""
        claim, stated = self.claim, list[Instance]()
        if self.verdict in ("proved", "conditional", "cited"):
            stated = [values for values in claim.examples if values != self.outcome.example]
            if len(claim.examples) > claim.text.count("example(") and stated != [*claim.examples]:
                stated = []  # a loop of examples may run past the hypotheses
        elif self.verdict == "refuted" and claim.counterexample not in (None, self.point):
            stated = [claim.counterexample or {}]
        wrong = []
        for values in stated:
            finding = claim.statement and examine(claim.statement, values, PARENT_FUEL)
            if finding and finding.outcome == "excluded":
                wrong.append((values, f"{finding.term} is false"))
            elif finding and finding.outcome == "holds" and self.verdict == "refuted":
                wrong.append((values, "the conclusion holds"))
        return tuple(wrong)

    @property
    def surprise(self) -> str:
        """What is not as expected, in a few words."""
        if self.wrong_instances:
            return f"but its {'counterexample' if self.point else 'example'} is wrong"
        return "" if self.ok else f"expected {self.expected}"

    @property
    def ok(self) -> bool:
        return self.status == AS_EXPECTED

    @property
    def point(self) -> Instance | None:
        """The counterexample as terms. A refutation whose lemma failed has none."""
        return self.outcome.counterexample if self.verdict in ("refuted", "ill-defined") else None

    @property
    def undefined(self) -> Term | None:
        """The term that has no value, as the author wrote it."""
        term, statement = self.outcome.undefined, self.claim.statement
        if term is None or statement is None:
            return term
        return with_named_indices(as_written(term, statement), statement)

    @cached_property
    def counterexample(self) -> Values | None:
        """Where the statement is false or, if it is ill-defined, where it has no value."""
        return as_values(self.point)

    @cached_property
    def example(self) -> Values | None:
        """An instance of the hypotheses, if one is known."""
        return as_values(self.outcome.example)

    @property
    def method(self) -> tuple[str, ...]:
        return () if self.verdict == "unknown" else self.outcome.method

    @property
    def has_kernel_proof(self) -> bool:
        """A fault that evaluation finds has none: its certificate is the instance."""
        if self.verdict == "ill-defined":
            return any(self.arithmetic.values())
        by_kernel = self.verdict == "refuted" and self.outcome.example_award is not None
        return by_kernel or self.verdict in ("proved", "conditional", "vacuous")

    @property
    def arithmetic(self) -> Mapping[str, int]:
        """The arithmetic steps of its own proof: with evidence, and on z3's word."""
        return {"certified": self.outcome.certified, "by_solver": self.outcome.by_solver}

    def as_json(self) -> dict[str, object]:
        outcome, claim = self.outcome, self.claim
        return {
            "id": self.id,
            "source": self.source,
            "statement": self.statement,
            "expected": self.expected,
            "verdict": self.verdict,
            "uses": list(self.uses),
            "citations": list(self.citations),
            "counterexample": as_json(self.point),
            "example": as_json(outcome.example),
            "undefined": self.undefined and str(self.undefined),
            "contradictory": list(outcome.contradictory),
            "standing": STANDINGS[claim.standing] if claim.kind == "refuted" else None,
            "faithfulness": self.mark and self.mark.as_json(),
            "reason": claim.reason or None,
            "method": list(self.method),
            "arithmetic": self.arithmetic,
            "notes": list(self.notes),
            "stuck": [
                {
                    "place": str(stuck.place),
                    "problem": stuck.problem,
                    "line": stuck.line,
                    "goal": stuck.goal,
                    "known": list(stuck.known),
                    "fails_at": as_json(stuck.fails_at),
                    "lemmas": list(stuck.lemmas),
                }
                for stuck in outcome.stuck
            ],
            "place": str(claim.place),
            "seconds": round(self.seconds, 3),
        }

    def __repr__(self) -> str:
        return f"Result(verdict={self.verdict!r}, counterexample={self.counterexample!r})"
