"""Write proofs down, and use them again. Nothing here is trusted: the kernel replays it all."""
