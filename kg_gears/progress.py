"""Lets a caller follow the parse of one long source, without a callback in every stage's signature."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[int], None] | None] = ContextVar("listener", default=None)


@contextmanager
def following(listener: Callable[[int], None]) -> Iterator[None]:
    """Within this block, `listener` hears each offset that the parser reaches in the current source."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report_offset(offset: int) -> None:
    if listener := _listener.get():
        listener(offset)
