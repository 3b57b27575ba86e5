"""One module a command, from its input to its result."""
