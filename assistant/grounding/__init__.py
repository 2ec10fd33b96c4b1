"""Descriptions, matched against what is and was on the screen."""
