"""The operating system: capture, tree, input, windows and applications."""
