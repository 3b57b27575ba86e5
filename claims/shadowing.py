"""Keep a user's `solvers.py` or `certificates.py` from being run in place of our packages."""

import os
import sys
from importlib.util import find_spec


def require_own_packages() -> None:
    root = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))  # noqa: PTH120
    if sys.argv[:1] == ["-m"] and "claims" in sys.orig_argv and not sys.flags.safe_path:
        # `python -m` puts the current folder first, and the program wants nothing from there.
        sys.path[:1] = [entry for entry in sys.path[:1] if os.path.realpath(entry) == root]
    for name in ("certificates", "solvers"):
        spec, ours = find_spec(name), os.path.join(root, name, "__init__.py")  # noqa: PTH118
        if spec and spec.origin and os.path.realpath(spec.origin) != os.path.realpath(ours):
            raise ImportError(
                f"{spec.origin} hides the package {name}, which claims needs; rename it"
            )
