"""Write a site into a folder, replacing and removing only what an earlier report wrote there."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from certificates.errors import InputError
from claims.outputs import write_whole

_MANIFEST = ".report.sha256"
_HEADING = "# The files that `claims report` wrote. It replaces no others.\n"
_ENTRY = re.compile(
    r"^([0-9a-f]{64})  ((?:\w+/)?[\w-]+(?:\.proof)?\.\w+)$", re.MULTILINE | re.ASCII
)

_Manifest = set[tuple[str, str]]
"""Digests and names. A file is ours only while it still has the content that we gave it."""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _in_the_way(path: Path) -> InputError:
    return InputError(
        f"{path} would be replaced, and it is not as a report wrote it; "
        "move it, or name another folder with --out"
    )


def _manifest(out: Path) -> _Manifest:
    path = out / _MANIFEST
    if not path.is_symlink() and not path.exists():
        return set()
    if path.is_symlink() or not (text := path.read_text("ascii", "replace")).startswith(_HEADING):
        raise _in_the_way(path)
    return set(_ENTRY.findall(text))


def _record(out: Path, manifest: _Manifest) -> None:
    lines = sorted(f"{digest}  {name}\n" for digest, name in manifest)
    write_whole(out / _MANIFEST, _HEADING + "".join(lines))


def _is_ours(out: Path, name: str, manifest: _Manifest) -> bool:
    path = out / name
    is_plain = path.is_file() and path.resolve() == out.resolve() / name
    return is_plain and (_digest(path.read_bytes()), name) in manifest


def require_room(out: Path, names: Iterable[str]) -> None:
    """Refuse unless these files can be written with nothing of anyone else's lost."""
    for path in (out, *out.parents):
        if path.exists() and not path.is_dir():
            raise InputError(f"--out {out}: {path} is a file; name a folder")
    manifest = _manifest(out)
    for name in names:
        path = out / name
        if path.parent != out and (path.parent.is_symlink() or path.parent.is_file()):
            raise _in_the_way(path.parent)
        if (path.is_symlink() or path.exists()) and not _is_ours(out, name, manifest):
            raise _in_the_way(path)


def write_folder(out: Path, files: Mapping[str, str]) -> None:
    contents = {name: text.encode("utf-8", "backslashreplace") for name, text in files.items()}
    require_room(out, contents)
    earlier = _manifest(out)
    current = {(_digest(content), name) for name, content in contents.items()}
    out.mkdir(parents=True, exist_ok=True)
    _record(out, earlier | current)  # so that an interrupted run leaves nothing unaccounted for
    for name in {name for _, name in earlier} - contents.keys():
        if _is_ours(out, name, earlier):
            (out / name).unlink()
    for name, content in contents.items():
        (out / name).parent.mkdir(exist_ok=True)
        write_whole(out / name, content)
    _record(out, current)
