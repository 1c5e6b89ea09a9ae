"""Times `kg-gears resolve` against bare spaCy on one core, start-up included in both, and gives peak memory.

python benchmarks/resolve_speed.py BOOK.txt [RESOLVER...]

Run it on an otherwise idle Linux machine.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from kg_gears.parsing import spacy_model

BARE = """
import re, sys, spacy
paragraphs = [" ".join(part.split()) for part in re.split(r"\\n\\s*\\n", open(sys.argv[2], encoding="utf-8").read())]
for doc in spacy.load(sys.argv[1]).pipe(paragraphs, batch_size=64):
    pass
"""


def measure(*arguments: str) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main(book: str, resolvers: list[str]) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["OMP_NUM_THREADS"] = "1"
    words = len(Path(book).read_text("utf-8").split())
    runs = {"bare spaCy": measure("-c", BARE, str(spacy_model.locate(spacy_model.DEFAULT)), book)}
    runs |= {name: measure("-m", "kg_gears", "resolve", book, "--resolver", name) for name in resolvers}
    for name, (seconds, megabytes) in runs.items():
        ratio = seconds / runs["bare spaCy"][0]
        print(f"{name:14} {seconds:6.1f} s {words / seconds:7,.0f} words/s {ratio:5.2f} times {megabytes:6,.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:] or ["gears", "gears-neural"]) if sys.argv[1:] else sys.exit(__doc__)
