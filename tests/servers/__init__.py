"""Real servers for the tests, each a pytest plugin."""
