"""The model store and the model runtimes."""
