"""The step language: text to steps and back."""
