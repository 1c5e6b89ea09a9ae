"""`review`, which opens the local web page."""

from __future__ import annotations

import signal
from pathlib import Path
from typing import Annotated

import typer

from kg_gears.cli import terminal
from kg_gears.cli.options import ledger_path
from kg_gears.cli.settings import Chosen, takes


@takes("db", "by")
def review(
    chosen: Chosen,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", show_default=False, help="Listen here. Default: a free port.")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Read, search and correct the ledger on a local web page.

    \b
    Example:
      kg-gears review
    """
    import threading
    import webbrowser

    from kg_gears.review import Server

    with Server(Path(ledger_path(chosen)), port=port, by=chosen.get("by")) as server:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        terminal.note(f"Reviewing {ledger_path(chosen)} at this address, until Ctrl-C:")
        print(server.address, flush=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.run()
        if server.unsaved:
            terminal.note(f"Saving {terminal.count(server.unsaved, 'answer')} first. Ctrl-C again gives up on that.")
