"""Keeps users' text from running as a formula when a CSV file is opened."""


def inert(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
