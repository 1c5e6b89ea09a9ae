"""The progress bar, which moves from source to source and within a long one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.table import Column

from kg_gears.cli import terminal
from kg_gears.progress import counting, following, tallying
from kg_gears.reading import watching
from kg_gears.records import Source


class Bar:
    """Counts characters against the files' bytes, which for English is near enough."""

    def __init__(self) -> None:
        console = terminal.console(stderr=True)
        self._progress = Progress(
            TextColumn("{task.description}", markup=False, table_column=Column(max_width=40, no_wrap=True)),
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.fields[count]}"),
            TimeElapsedColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            disable=not console.is_interactive,
        )
        self._task = self._progress.add_task("", total=None, count="")
        self._start = self._end = 0

    def begin(self, source: Source, total: int) -> None:
        self._start, self._end = self._end, self._end + len(source.text)
        name = terminal.phrase(source.id).plain
        self._progress.update(self._task, description=name, completed=self._start, total=max(total, self._end))
        # Not before now, so that it never draws over text being typed on standard input.
        self._progress.start()

    def reach(self, offset: int) -> None:
        # Parsing is most of the work; the last tenth stands for the later stages.
        self._progress.update(self._task, completed=self._start + 0.9 * offset)

    def share(self, name: str, done: float) -> None:
        label = terminal.phrase(name).plain
        self._progress.update(self._task, description=label[-40:], completed=done, total=1)
        self._progress.start()

    def count(self, done: int, total: int) -> None:
        self._progress.update(self._task, completed=done, total=total, count=f"{done:,} of {total:,} nodes")
        self._progress.start()

    def pulse(self, label: str) -> None:
        """Shows work whose size is unknown."""
        # `update` reads a total of None as "leave it".
        self._progress.tasks[0].total = None
        self._progress.update(self._task, description=terminal.phrase(label).plain)
        self._progress.start()

    def hide(self) -> None:
        """Clears the line for a result or a question, until the next source."""
        if self._progress.live.is_started:
            self._progress.stop()


@contextmanager
def progress_bar() -> Iterator[Bar]:
    bar = Bar()
    try:
        with watching(bar.begin), following(bar.reach), counting(bar.count), tallying(bar.share):
            yield bar
    finally:
        bar.hide()
