"""Runs a command so that the library's log and errors reach the user as messages and an exit status."""

from __future__ import annotations

import logging
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from kg_gears.cli import terminal
from kg_gears.errors import KgGearsError, UsageError


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        terminal.note(record.getMessage(), style="yellow" if record.levelno >= logging.WARNING else "")


class Guarded(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        log, handler = logging.getLogger("kg_gears"), _Messages()
        level = log.level
        log.setLevel(logging.INFO)
        log.addHandler(handler)
        try:
            try:
                return super().invoke(ctx)
            finally:
                # Otherwise a closed pipe or a full disk would only be met as the interpreter exits.
                sys.stdout.flush()
        except KgGearsError as error:
            terminal.error(str(error))
            raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None
        except BrokenPipeError:
            raise  # The reader has seen enough, and Typer ends quietly.
        except OSError as error:
            terminal.error(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
            raise typer.Exit(1) from None
        except KeyboardInterrupt:
            terminal.note("Interrupted. What was finished is kept; run the same command to do the rest.")
            raise typer.Exit(130) from None
        finally:
            log.removeHandler(handler)
            log.setLevel(level)
