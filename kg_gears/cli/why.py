"""`why`, which traces an edge to its sentences and pronouns."""

from __future__ import annotations

from functools import partial
from typing import Annotated

import typer

from kg_gears.cli import terminal
from kg_gears.cli.options import open_ledger, source_name
from kg_gears.cli.settings import Chosen, takes


@takes("db")
def why(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="Words of a statement or fact, or its kg_id.")],
    chosen: Chosen,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Show at most this many; 0 shows all.")] = 50,
) -> None:
    """Show the sentences and pronouns behind a statement or fact.

    \b
    Example:
      kg-gears why "Hopper Harvard"
    """
    from kg_gears.cli.explanations import explain

    words = " ".join(text)
    with open_ledger(chosen) as base:
        found = base.why(words, limit=limit + 1 if limit else None)
    for explanation in found[: limit or None]:
        terminal.show(*explain(explanation, partial(source_name, chosen=chosen)))
    if not found:
        terminal.note(f"No statement or fact has all the words of {words!r}. Try fewer, such as one name.")
    elif 0 < limit < len(found):
        terminal.note(f"These are the first {limit}. Add a word to narrow them, or --limit 0 to see all.")
