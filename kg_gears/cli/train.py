"""The commands that train models."""

from pathlib import Path
from typing import Annotated

import typer

from kg_gears.cli import terminal

app = typer.Typer(no_args_is_help=True, help="Train a model on your own data.")


@app.command()
def gender(
    lists: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[NAMES]...",
            help="female.txt and male.txt, CSV files (name,sex or name,female,male), or folders of them. "
            "Without any, the lists that the shipped model was trained on.",
        ),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the model and its card go.")] = Path(
        "gender-model"
    ),
    min_births: Annotated[int, typer.Option(min=0, help="Leave out names with fewer births in a CSV file.")] = 2000,
) -> None:
    """Train the first-name gender model, and compare classifiers on five folds.

    \b
    Example:
      kg-gears train gender italian-names.csv --out italian
      kg-gears resolve examples --gender-model italian
    """
    from kg_gears.cli.tables import table
    from kg_gears.resolution.gender import card, training
    from kg_gears.resolution.gender.lists import SHIPPED_LISTS, read_names

    model, study = training.train(read_names(lists or [SHIPPED_LISTS], min_births))
    card.save(model, study, out, lists, min_births)
    terminal.show(table(card.HEADINGS, card.rows(study)), "", card.summary(study))
    terminal.note(f"Saved in {out}. Use it with --gender-model {out}")
