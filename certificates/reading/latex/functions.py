"""The functions that have a name in LaTeX, each with its formula in the notation."""

_OWN = "exp log tanh sinh cosh sin cos tan arcsin arccos arctan".split()
FUNCTIONS = {
    **{name: f"{name}(a)" for name in _OWN},
    "normal_cdf": "normal_cdf(a)",
    "ln": "log(a)",
    "coth": "cosh(a)/sinh(a)",
    "sech": "1/cosh(a)",
    "cot": "cos(a)/sin(a)",
    "sec": "1/cos(a)",
    "csc": "1/sin(a)",
    **dict.fromkeys(("sgn", "sign"), "1 if a > 0 else -1 if a < 0 else 0"),
}
MOMENTS = {"Pr": "Pr", "Prob": "Pr", "Var": "Var", "var": "Var", "Cov": "Cov", "cov": "Cov"}
WORDS = {*FUNCTIONS, *MOMENTS, "len", "shape", "maps"}
