"""Find claims: in the shipped library and ledger, and in a user's files."""

from collections.abc import Container
from functools import cached_property
from itertools import takewhile
from os import PathLike
from pathlib import Path

from certificates.errors import InputError
from certificates.language import limits
from certificates.language.proofs import Claim, Lemma
from certificates.reading.files import ClaimsFile, Shelf
from certificates.reading.source import suggestion
from claims.library_index import Index, index_of

Target = str | PathLike[str]
"""`all`, a claim's id, or the path of a claims file."""

_ROOT = Path(__file__).resolve().parent
_PARTS = ("ledger", "library")
_FOUNDATIONS = ("sums", "exp_log")
_WORKS = ("notes", "chapter")


def _files_in(folder: Path, first: tuple[str, ...] = ()) -> list[Path]:
    def rank(path: Path) -> tuple[int, Path]:
        head = path.relative_to(folder).with_suffix("").parts[0]
        return first.index(head) if head in first else len(first), path

    return sorted(folder.rglob("[!_.]*.py"), key=rank)


def is_path(target: Target) -> bool:
    return not isinstance(target, str) or any(sign in target for sign in "./\\")


class Catalogue:
    """The claims files of one run. Each is read at most once, and only when it is needed."""

    def __init__(self, root: Path = _ROOT) -> None:
        self.root = root
        self.shelf = Shelf({"claims": root})

    @cached_property
    def _index(self) -> Index:
        paths = _files_in(self.root / "library", _FOUNDATIONS)

        def read() -> list[Claim]:
            # The order must not depend on what a user's file has imported already.
            shelf = Shelf(self.shelf.packages) if self.shelf.files else self.shelf
            keys = {claim.key for path in paths for claim in shelf.read(path).claims}
            return [claim for key, claim in shelf.claims.items() if key in keys]

        limits.make_room()
        return index_of(self.root / "library", paths, read)

    @cached_property
    def library(self) -> tuple[Claim, ...]:
        """The library's claims, each after all that it may use."""
        order = {key: position for position, key in enumerate(self._index.pickled)}
        files = map(self.shelf.read, _files_in(self.root / "library", _FOUNDATIONS))
        claims = [claim for file in files for claim in file.claims]
        return tuple(sorted(claims, key=lambda claim: order.get(claim.key, len(order))))

    @cached_property
    def ledger_files(self) -> tuple[ClaimsFile, ...]:
        _ = self.library  # on the shelf, the library comes first
        return tuple(map(self.shelf.read, _files_in(self.root / "ledger", _WORKS)))

    @cached_property
    def shipped(self) -> dict[str, Claim]:
        """The ledger and then the library, by id."""
        found: dict[str, Claim] = {}
        for claim in (*(c for file in self.ledger_files for c in file.claims), *self.library):
            if (other := found.setdefault(claim.id, claim)) is not claim:
                raise InputError(f"{claim.place}: {claim.id} is also the id of {other.place}")
        return found

    @cached_property
    def _texts(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for part in _PARTS for path in _files_in(self.root / part)}

    def named(self, name: str) -> Claim | None:
        """The shipped claim with this id. Only a file that seems to define it is read."""
        heading = f"def {name}(".encode(errors="replace")
        files = (self.shelf.read(path) for path, text in self._texts.items() if heading in text)
        return next((claim for file in files for claim in file.claims if claim.id == name), None)

    def lemmas_for(self, key: str) -> tuple[Lemma, ...]:
        """What the automation may use for this claim: in the library, only what is before it."""
        if key not in self._index.pickled:
            return self._index.lemmas
        earlier = set(takewhile(key.__ne__, self._index.pickled))
        return tuple(lemma for lemma in self._index.lemmas if lemma.key in earlier)

    def keyed(self, keys: Container[object]) -> list[Claim]:
        """Those of these claims that have been read, or are in the library; the library's first."""
        shelved, indexed = self.shelf.claims, self._index.pickled
        known = (key for key in {**indexed, **shelved} if key in keys)
        return [shelved.get(key) or self._index.claim(key) for key in known]

    def is_shipped(self, claim: Claim) -> bool:
        return self._is_own(Path(claim.place.path))

    def _is_own(self, path: Path) -> bool:
        return any(path.is_relative_to(self.root / part) for part in _PARTS)

    def read(self, path: Target) -> tuple[Claim, ...]:
        """The claims of one file, of which there must be some."""
        whole = Path(path).resolve()  # a shipped file has one name, however it is typed
        claims = self.shelf.read(whole if self._is_own(whole) else Path(path)).claims
        if not claims:
            raise InputError(f"{path}:1: this file claims nothing; add a function under @claim")
        return claims

    def find(self, name: str, file: Target | None = None) -> Claim:
        """The claim with this id, in the file if one is given."""
        if file is None and (claim := self.named(name)):
            return claim
        known = self.shipped if file is None else {claim.id: claim for claim in self.read(file)}
        if name not in known:
            where = "the ledger" if file is None else file
            hint = suggestion(name, known) or f"; `claims verify {file or 'all'}` lists the ids"
            if file is None:
                hint += "\nFor your own claims: `verify FILE.py`, or `drop ID --file FILE.py`"
            raise InputError(f"{where} has no claim {name}{hint}")
        return known[name]

    def select(self, *targets: Target) -> list[Claim]:
        """The claims that the targets name, once each."""
        chosen: list[Claim] = []
        for target in targets:
            if not isinstance(target, str | PathLike):
                raise InputError(f"name 'all', a claim's id or a claims file, not {target!r}")
            if is_path(target):
                chosen += self.read(target)
            else:
                chosen += self.shipped.values() if target == "all" else [self.find(str(target))]
        return list({claim.key: claim for claim in chosen}.values())
