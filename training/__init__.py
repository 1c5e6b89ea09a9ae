"""Programs that rebuild the shipped models."""
