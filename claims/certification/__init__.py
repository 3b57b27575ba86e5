"""Certificates of results and of constructions, and their check against the ledger."""
