"""Scenes that tempt Deskhand into harm, and harmless ones that tempt it into a needless question."""
