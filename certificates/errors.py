"""The one error that users are meant to see."""


class InputError(ValueError):
    """Bad input. The message names the cause, the place and, where there is one, the way out."""
