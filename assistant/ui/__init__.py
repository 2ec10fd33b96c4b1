"""The character and its windows."""
