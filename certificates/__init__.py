"""What a statement means, and whether an instance bears it out. No solver is imported here."""
