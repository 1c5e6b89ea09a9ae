"""Trains the scorer of `gears-neural`."""
