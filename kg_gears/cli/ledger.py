"""`ingest`, `remap`, `remove` and `status`, which keep the ledger."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from kg_gears.cli import terminal
from kg_gears.cli.options import INPUT_HELP, TARGET_HELP, Content, Link, Verify, Yes, open_ledger, source_name
from kg_gears.cli.publish import publish_all
from kg_gears.cli.settings import FIELDS, Chosen, takes
from kg_gears.errors import UsageError

if TYPE_CHECKING:
    from kg_gears.knowledge_base import IngestReport, Outcome


@takes("db", "collection", *FIELDS)
def ingest(
    chosen: Chosen,
    inputs: Annotated[list[str] | None, typer.Argument(metavar="INPUT", help=INPUT_HELP)] = None,
    refresh: Annotated[bool, typer.Option("--refresh", help="Also redo the sources that are stale.")] = False,
    to: Annotated[list[str] | None, typer.Option(metavar="TARGET", help=f"Then publish here: {TARGET_HELP}")] = None,
    content: Content = None,
    link: Link = None,
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help="Show what would change in the targets of --to. The ledger is still written."),
    ] = False,
    verify: Verify = False,
    yes: Yes = False,
) -> None:
    """Analyse texts and store what they say in the ledger.

    An unchanged source is skipped, and an edited one replaces its old facts. The settings are stored, and are the
    ledger's defaults from then on.

    \b
    Example:
      kg-gears ingest examples
      kg-gears ingest examples --to graph.ttl --to neo4j://localhost
    """
    from kg_gears.knowledge_base import check_target

    if not inputs and not refresh:
        raise UsageError("There is nothing to ingest. Give a file, a folder or -, as in: kg-gears ingest examples")
    if dry_run and not to:
        raise UsageError("--dry-run concerns only the targets of --to. To store nothing, use: kg-gears extract")
    for target in to or ():
        check_target(target)
    with open_ledger(chosen, create=bool(inputs)) as base:
        stored = _follow(partial(base.ingest, inputs or (), refresh=refresh), chosen)
        published = publish_all(base, to or (), content=content, link=link, dry_run=dry_run, verify=verify, yes=yes)
    raise typer.Exit(0 if stored and published else 1)


@takes("db", "mapping", "schema", "aliases", "gazetteer", "min_confidence")
def remap(chosen: Chosen) -> None:
    """Apply a new mapping, schema, alias file, gazetteer or threshold without parsing again.

    \b
    Example:
      kg-gears remap --mapping mine.yaml --min-confidence 0.7
    """
    with open_ledger(chosen) as base:
        raise typer.Exit(0 if _follow(base.remap, chosen) else 1)


@takes("db")
def remove(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A file, a folder, or FILE#ID for JSON Lines.")],
    chosen: Chosen,
) -> None:
    """Take a source and its facts out of the ledger.

    The file itself is left alone. Targets follow at the next publish.

    \b
    Example:
      kg-gears remove examples/zuse.txt
    """
    with open_ledger(chosen) as base:
        for uri in base.remove(source):
            terminal.note(f"Removed {source_name(uri, chosen)}")


@takes("db")
def status(chosen: Chosen) -> None:
    """Show the ledger's counts, settings, stale sources and held-back statements.

    \b
    Example:
      kg-gears status --db library.db
    """
    from kg_gears.cli import summaries

    with open_ledger(chosen) as base:
        terminal.show(*summaries.status(base.status(), chosen))


def _follow(work: Callable[..., IngestReport], chosen: Chosen) -> bool:
    """Runs `work` under a progress bar, names each failure as it happens, and tells whether there were none."""
    from kg_gears.cli import summaries
    from kg_gears.cli.progress import progress_bar

    with progress_bar() as bar:

        def finished(outcome: Outcome) -> None:
            if outcome.action == "failed":
                terminal.error(f"{source_name(outcome.uri, chosen)}: {outcome.reason}")
            elif outcome.action in ("refreshed", "remapped"):
                bar.pulse(source_name(outcome.uri, chosen))

        report = work(progress=finished)
    terminal.note(summaries.ingested(report, chosen))
    return not report.failures
