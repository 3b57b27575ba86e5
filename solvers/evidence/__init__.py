"""Find the evidence for a step that z3 has proved, so that the kernel can check it unaided."""
