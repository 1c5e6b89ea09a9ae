"""`resolve` and `extract`, which need no ledger."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kg_gears.cli import terminal
from kg_gears.cli.options import Inputs
from kg_gears.cli.settings import FIELDS, Chosen, takes
from kg_gears.errors import SourceError
from kg_gears.settings import Settings

if TYPE_CHECKING:
    from kg_gears.pipeline import Stage
    from kg_gears.records import Findings


@takes(*FIELDS)
def resolve(
    inputs: Inputs,
    chosen: Chosen,
    format: Annotated[Literal["text", "jsonl"], typer.Option(help="The resolved text, or every resolution.")] = "text",
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write one file a source here.")] = None,
) -> None:
    """Put referents in place of pronouns.

    \b
    Example:
      kg-gears resolve examples/hopper.txt
      kg-gears resolve examples --out resolved
    """
    from kg_gears.cli import jsonl
    from kg_gears.cli.out_folder import OutFolder

    folder = OutFolder(out, inputs) if out else None
    separator = ""

    def emit(findings: Findings) -> None:
        nonlocal separator
        content = findings.resolved_text if format == "text" else jsonl.line(jsonl.resolved(findings))
        if folder:
            terminal.note(f"Wrote {folder.write(findings.source, content, '.txt' if format == 'text' else '.jsonl')}")
        elif format == "jsonl":
            sys.stdout.write(content)
        else:
            # A file gets the text exactly; a terminal gets nothing that could steer it.
            text = terminal.harmless(content) if sys.stdout.isatty() else content
            sys.stdout.write(separator + text + ("" if text.endswith(("\n", "\r")) else "\n"))
            separator = "\n"

    _analyse(inputs, chosen, "resolve", emit)


@takes(*FIELDS)
def extract(
    inputs: Inputs,
    chosen: Chosen,
    format: Annotated[Literal["table", "jsonl"], typer.Option(help="For people, or for programs.")] = "table",
) -> None:
    """Print facts and statements without storing them.

    \b
    Example:
      kg-gears extract examples/hopper.txt
      echo "Ada Lovelace was born in London." | kg-gears extract - --format jsonl
    """
    from kg_gears.cli import jsonl, tables

    def emit(findings: Findings) -> None:
        if format == "jsonl":
            sys.stdout.write(jsonl.line(jsonl.extracted(findings)))
        else:
            terminal.show(*tables.extracted(findings))

    _analyse(inputs, chosen, "map", emit)


def _analyse(inputs: list[str], chosen: Chosen, until: Stage, emit: Callable[[Findings], None]) -> None:
    from kg_gears.cli.progress import progress_bar
    from kg_gears.pipeline import Pipeline
    from kg_gears.reading import Unreadable, read_inputs

    pipeline = Pipeline(Settings(**chosen))
    failed = False
    with progress_bar() as bar:
        for source in read_inputs(inputs):
            try:
                if isinstance(source, Unreadable):
                    raise SourceError(source.reason)
                findings = pipeline.analyse(source, until=until)
            except SourceError as error:
                terminal.error(f"{terminal.shown(source.uri)}: {error}")
                failed = True
            else:
                bar.hide()
                emit(findings)
                sys.stdout.flush()
    raise typer.Exit(int(failed))
