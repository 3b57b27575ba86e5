"""Write a command's files: each is replaced whole or not at all, under a name that is portable."""

import os
import re
import shutil
from pathlib import Path

from certificates.errors import InputError

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def file_stem(name: str) -> str:
    """A claim's id as a file's name. Windows reserves a few, whatever their suffix."""
    return f"{name}-claim" if _DEVICES.fullmatch(name) else name


def write_whole(path: Path, content: str | bytes) -> None:
    """If this fails, as on a full disk, the file that was there is untouched."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from error


def _replace(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        partial.write_bytes(data)
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
