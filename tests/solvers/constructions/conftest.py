"""Hypothesis warns if the recursion limit changes while it runs, so it is raised beforehand."""

from certificates.language import limits

limits.make_room()
