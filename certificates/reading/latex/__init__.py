"""Read LaTeX mathematics as terms: tokens, macros, layout, grammar, letters and meaning."""
