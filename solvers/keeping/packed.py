"""A lemma that is cheap to load and to send, as a run looks at few of the library's statements."""

import pickle
from functools import cached_property

from certificates.language.proofs import Lemma
from certificates.language.statements import Statement


class PackedLemma(Lemma):
    _pickled: bytes

    def __init__(self, lemma: Lemma) -> None:
        pickled = pickle.dumps(lemma.statement)
        vars(self).update(key=lemma.key, id=lemma.id, triggers=lemma.triggers, _pickled=pickled)

    @cached_property
    def statement(self) -> Statement:
        statement: Statement = pickle.loads(self._pickled)
        return statement

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "statement"}
