"""One instance of a statement: what it shows, and its certificate."""
