"""Notice each save of the claims files that a user is working on."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from certificates.errors import InputError
from claims.catalogue import is_path

_PAUSE = 0.1


def _state(folders: Sequence[Path]) -> dict[Path, tuple[int, int]]:
    found = {}
    for path in (path for folder in folders for path in folder.glob("*.py")):
        with suppress(OSError):  # an editor may be replacing it
            status = path.stat()
            found[path] = status.st_mtime_ns, status.st_size
    return found


def saves(targets: Sequence[str]) -> Iterator[None]:
    """Yields at once, and then whenever one of the files, or one that it could import, is saved."""
    for target in targets:
        if not is_path(target) or not Path(target).is_file():
            raise InputError(f"--watch takes claims files, and {target} is not one")
    folders = list({Path(target).parent for target in targets})
    seen, last = None, _state(folders)
    while True:
        # A save may take several writes, so the files must have been still for a moment.
        if (now := _state(folders)) == last != seen:
            seen = now
            yield
        last = now
        time.sleep(_PAUSE)
