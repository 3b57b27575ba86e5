"""Decide one claim. Nothing here is trusted: it can only ask the kernel for theorems."""
