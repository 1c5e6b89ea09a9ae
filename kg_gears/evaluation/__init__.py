"""Measures the stages against labelled corpora."""
