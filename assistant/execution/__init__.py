"""One step, turned into guarded and verified input."""
