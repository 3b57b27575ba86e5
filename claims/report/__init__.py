"""Pages that work offline, in one shared look."""
