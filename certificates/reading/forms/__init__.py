"""How written forms become terms, for the Python reader and the LaTeX reader alike."""


class Unreadable(ValueError):
    """A form has no meaning, or two. The reader adds the place."""
