"""Find lemmas of the library, by words or by a formula that they resemble."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from certificates.errors import InputError
from certificates.language.proofs import Claim
from certificates.language.terms import Term
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from solvers.prover.impasses import in_full
from solvers.prover.likeness import alike

_MOST_ALIKE = 8


@dataclass(frozen=True)
class Entry:
    id: str
    module: str
    parameters: tuple[str, ...]
    doc: str
    given: dict[str, str]
    show: tuple[str, ...]
    automatic: bool
    """Whether a trigger makes the prover use it unasked."""


@dataclass(frozen=True)
class Lookup:
    query: str
    lemmas: tuple[Entry, ...]
    status: int = 0

    def as_json(self) -> dict[str, object]:
        return {"query": self.query, "lemmas": [vars(entry) for entry in self.lemmas]}


def _entry(claim: Claim) -> Entry | None:
    if (statement := claim.statement) is None or claim.lemma is None:
        return None
    return Entry(
        claim.id,
        f"claims.library.{Path(claim.place.path).stem}",
        tuple(parameter.name for parameter in statement.parameters),
        claim.doc.partition("\n\n")[0].replace("\n", " "),
        {hypothesis.name: in_full(hypothesis.term) for hypothesis in statement.hypotheses},
        tuple(map(in_full, statement.conclusions)),
        bool(claim.triggers),
    )


def _words(phrase: str) -> list[str]:
    """Without case, accents or possessives, so that `Hölder's` finds `holder`."""
    letters = (c for c in unicodedata.normalize("NFKD", phrase) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", "".join(letters).casefold()))


def _by_words(query: str, entries: Sequence[Entry]) -> list[Entry]:
    """Those in which each word begins some word, with matches in the name first."""

    def has(*phrases: str) -> bool:
        own = _words(" ".join(phrases))
        return all(any(word.startswith(asked) for word in own) for asked in _words(query))

    found = [e for e in entries if has(e.id, e.doc, e.module.rpartition(".")[2], *e.show)]
    return sorted(found, key=lambda entry: (_words(entry.id) != _words(query), not has(entry.id)))


def _formula(query: str, ints: Sequence[str]) -> Term:
    """A comparison, or a mere term. What counts or bounds a range is taken for an integer."""
    counting = " ".join(re.findall(r"\b(?:range|factorial|comb)\(([^()]*)\)", query))
    indices = re.findall(r"\bfor\s+(\w+)\s+in\b", query)
    names = [*ints, *(n for n in re.findall(r"[^\W\d]\w*", counting) if n not in indices)]
    try:
        return read_typed(query, (), list(dict.fromkeys(names))).conclusion
    except InputError as error:
        try:
            return read_typed(f"({query}) == 0", (), list(dict.fromkeys(names))).conclusion.args[0]
        except InputError:
            raise error from None


def look_up(query: str = "", ints: Sequence[str] = ()) -> Lookup:
    catalogue, query = Catalogue(), query.strip()
    entries = {entry.id: entry for claim in catalogue.library if (entry := _entry(claim))}
    if not re.search(r"[(\[<>=+*/^≤≥≠√²]", query):
        return Lookup(query, tuple(_by_words(query, list(entries.values()))))
    closest = alike(_formula(query, ints), catalogue.lemmas_for(""))[:_MOST_ALIKE]
    return Lookup(query, tuple(entries[lemma.id] for lemma in closest))
