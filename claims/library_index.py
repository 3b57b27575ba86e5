"""The library as it was last read, kept beside its bytecode, since reading it takes a second.

The index only offers lemmas. Each that is used must still be proved as the index states it, and
whatever a user names or imports is read from its file.
"""

import hashlib
import importlib.util
import pickle
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import certificates
from certificates.errors import InputError
from certificates.language.proofs import Claim, Lemma
from claims.outputs import write_whole


@dataclass(frozen=True)
class Index:
    lemmas: tuple[Lemma, ...]
    pickled: Mapping[str, bytes]
    """Every claim by its key, each after all that it may use. A run needs only a few."""

    def claim(self, key: str) -> Claim:
        claim: Claim = pickle.loads(self.pickled[key])
        return claim


def _stamp(paths: Sequence[Path]) -> bytes:
    """A digest of all that the index was made from: the files, and the code that read them."""
    code = Path(certificates.__file__).parent
    patterns = "language/**/*.py", "reading/*.py", "reading/forms/*.py"
    readers = [path for pattern in patterns for path in sorted(code.glob(pattern))]
    digest = hashlib.sha256(sys.version.encode())
    for path in (*paths, *readers, Path(__file__)):
        digest.update(bytes(path) + path.read_bytes())
    return digest.digest()


def _sealed(stamp: bytes, content: bytes) -> bytes:
    return hashlib.sha256(stamp + content).digest()


def index_of(folder: Path, paths: Sequence[Path], read: Callable[[], Sequence[Claim]]) -> Index:
    """The kept index if it is whole and up to date, and else a new one."""
    from solvers.keeping import packed  # late, as `check` imports nothing of the solvers

    file = Path(importlib.util.cache_from_source(str(folder / "index.py"))).with_suffix(".pickle")
    stamp = _stamp([*paths, Path(packed.__file__)])
    with suppress(OSError):
        kept = file.read_bytes()
        if kept[:32] == _sealed(stamp, kept[32:]):
            return Index(*pickle.loads(kept[32:]))
    claims = read()
    lemmas = tuple(packed.PackedLemma(lemma) for claim in claims if (lemma := claim.lemma))
    pickled = {claim.key: pickle.dumps(claim) for claim in claims}
    with suppress(OSError, InputError):
        content = pickle.dumps((lemmas, pickled))
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, _sealed(stamp, content) + content)
    return Index(lemmas, pickled)
