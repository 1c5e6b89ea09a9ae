"""Gathers the commands."""

from typing import Annotated

import typer

from kg_gears.cli import analyse, correct, evaluate, gazetteer, ledger, mapping, publish, query, review, train, why
from kg_gears.cli.guard import Guarded

# Plain help, since loading Rich takes longer than all the rest; plain tracebacks, since Rich's can show a password.
app = typer.Typer(
    cls=Guarded,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"kg-gears {version('kg-gears')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """English literature in, a knowledge graph out, with every edge traced to its sentence and its pronouns.

    \b
    Example:
      kg-gears ingest examples/texts --to graph.ttl
      kg-gears why "Hopper Harvard"
    """


for _command in (
    ledger.ingest,
    why.why,
    review.review,
    query.query,
    publish.publish,
    publish.unpublish,
    ledger.status,
    ledger.remove,
    ledger.remap,
    gazetteer.gazetteer,
    analyse.resolve,
    analyse.extract,
    evaluate.evaluate,
):
    app.command()(_command)
app.add_typer(correct.app, name="correct")
app.add_typer(mapping.app, name="mapping")
app.add_typer(train.app, name="train")
