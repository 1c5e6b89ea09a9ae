"""Lets a caller follow an ingest, a long parse or a publish, without a callback in every stage's signature."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[int], None] | None] = ContextVar("listener", default=None)
_counter: ContextVar[Callable[[int, int], None] | None] = ContextVar("counter", default=None)
_tally: ContextVar[Callable[[str, float], None] | None] = ContextVar("tally", default=None)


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


@contextmanager
def counting(listener: Callable[[int, int], None]) -> Iterator[None]:
    """Within this block, `listener` hears how many nodes a sink has dealt with, and of how many."""
    token = _counter.set(listener)
    try:
        yield
    finally:
        _counter.reset(token)


def report_nodes(done: int, total: int) -> None:
    if listener := _counter.get():
        listener(done, total)


@contextmanager
def tallying(listener: Callable[[str, float], None]) -> Iterator[None]:
    """Within this block, `listener` hears what an ingest is working on, and what share of it is done."""
    token = _tally.set(listener)
    try:
        yield
    finally:
        _tally.reset(token)


def report_share(name: str, share: float) -> None:
    if listener := _tally.get():
        listener(name, share)
