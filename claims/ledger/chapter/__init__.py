"""Chapter 43 of "Bayesian Optimization: From First Principles to Human Preferences"."""
