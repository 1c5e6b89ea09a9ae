"""Turns facts into entities and typed statements."""
