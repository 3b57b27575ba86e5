"""The shipped claims files, which are read and never imported."""
