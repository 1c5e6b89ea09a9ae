"""Anaphors to `Resolution`s, and the text with their referents put in."""
