"""Times a process from its start to its end, on chosen cores."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

Rows = Iterator[tuple[str, str]]
# A child's peak memory starts from its parent's, so a small process stands between them.
_LAUNCHER = """
import os, subprocess, sys, time
cores, *command = sys.argv[1:]
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-int(cores):])
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


class Run(NamedTuple):
    """`megabytes` is the peak of the largest process, be it the command or one of its workers."""

    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu:.2f} s of CPU), {self.megabytes:,.0f} MB"


def timed(*command: object, cores: int = 1) -> Run:
    line = [sys.executable, "-c", _LAUNCHER, str(cores), *map(str, command)]
    done = subprocess.run(line, capture_output=True, text=True, env=os.environ | {"OMP_NUM_THREADS": "1"}, check=False)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return Run(*map(float, done.stdout.split()))


def kg_gears(*arguments: object, cores: int = 1) -> Run:
    return timed(sys.executable, "-m", "kg_gears", *arguments, cores=cores)


def fastest(rounds: int, *measures: Callable[[], Run]) -> list[Run]:
    """The measures take turns, and each keeps its best: a shared machine's neighbours only ever add time."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(runs) for runs in zip(*taken, strict=True)]


def show(rows: Rows) -> None:
    for measure, figure in rows:
        print(f"| {measure} | {figure} |", flush=True)
