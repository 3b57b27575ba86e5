"""Ways of finding proofs. None is trusted: each can only ask the kernel for theorems."""
