"""Proof certificates: format 2, and its replay by the kernel."""
