"""The `kg-gears` command. Its modules import the library inside their functions, so that `--help` is instant."""

import io
import os
import sys


def main() -> None:
    # The same bytes in a pipe on every system, whatever its locale and line ending.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        from kg_gears.cli.app import app

        app(prog_name="kg-gears")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Reported already; without this, the interpreter would meet it again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
