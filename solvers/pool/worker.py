"""A worker process: it answers pickled calls on its standard streams, and ends with its parent."""

import faulthandler
import gc
import os
import pickle
import sys
import threading
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import IO, Any

STARTED = b""
"""A worker's first message, sent once it has imported what it needs."""
_YOUNG_OBJECTS = 100_000
_STACK_BYTES = 64 * 2**20
"""Terms are walked recursively, and the main thread has only 1 MB on Windows."""
_ORPHAN_SECONDS = 2.0

_shared: dict[str, Any] = {}


def send(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(8))
    stream.write(message)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes | None:
    """The next message, or None if the other end has gone."""
    header = stream.read(8)
    size = int.from_bytes(header)
    message = stream.read(size)
    return message if len(header) == 8 and len(message) == size else None


def serve(is_for_search: bool) -> None:
    """Read calls until the pipe closes, which it does however the parent ends."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not be read as a reply
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.stack_size(_STACK_BYTES)
    threading.Thread(target=_work, args=(requests, replies, is_for_search), daemon=True).start()
    with os.fdopen(os.dup(0), "rb") as calls:
        while (request := receive(calls)) is not None:
            requests.put(request)
    os._exit(0)


def _work(requests: SimpleQueue[bytes], replies: IO[bytes], is_for_search: bool) -> None:
    try:
        gc.disable()  # importing makes no garbage, and is much of an easy proof's time
        from certificates.language import limits

        limits.make_room()
        with suppress(Exception):  # the call that needs it will report the failure
            import_module("solvers.prover.deciding" if is_for_search else "solvers.keeping.kept")
            if is_for_search:  # the first context is slow, and the parent is still reading
                import_module("certificates.kernel.oracle").shared_context()
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS)
        gc.enable()
        send(replies, STARTED)
        while True:
            send(replies, _reply(requests.get()))
    finally:
        os._exit(1)


def _reply(request: bytes) -> bytes:
    try:
        function, arguments, seconds, keys, fresh = pickle.loads(request)
        # This timer needs no interpreter lock, so it ends even an orphan that is stuck in C.
        faulthandler.dump_traceback_later(seconds + _ORPHAN_SECONDS, exit=True, file=sys.stderr)
        _shared.update(fresh)
        module, name = function.split(":")
        value = getattr(import_module(module), name)(*arguments, *(_shared[key] for key in keys))
        return pickle.dumps((value, None))
    except Exception as error:
        return pickle.dumps((None, f"the solver failed with {type(error).__name__}: {error}"))
    finally:
        faulthandler.cancel_dump_traceback_later()
