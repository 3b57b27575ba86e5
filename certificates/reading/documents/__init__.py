"""Read a whole paper: its files, its formulas, their links, and what each link says."""
