"""What a statement means, and whether an instance bears it out. No solver is imported here."""

from certificates.language.terms import Term
from certificates.printing.printer import text

# Terms print themselves in messages, and the printer cannot be imported from below it.
Term.printer = text
