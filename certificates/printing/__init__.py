"""Terms and statements as text: in the notation, and in LaTeX."""
