"""Text to `Analysis`. No object of a parser library leaves this package."""
