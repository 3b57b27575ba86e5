"""The labellings, voting rules and adversaries of the proofs, as programs in exact arithmetic."""
