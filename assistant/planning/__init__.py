"""Requests that the grammar does not know, turned into steps."""
