"""The optional extras, and the one line that tells a user to install a missing one."""

from importlib.util import find_spec

from certificates.errors import InputError

_MODULES = {
    "cvc5": ("cvc5",),
    "logs": ("duckdb", "scipy"),
    "report": ("jinja2", "latex2mathml", "matplotlib"),
}


def require(extra: str) -> None:
    """Refuse unless every library of the extra is installed. Imports none of them."""
    missing = [module for module in _MODULES[extra] if find_spec(module) is None]
    if missing:
        raise InputError(
            f"this needs the '{extra}' extra ({', '.join(missing)} not found): "
            f"pip install 'proof-companion[{extra}]'"
        )
