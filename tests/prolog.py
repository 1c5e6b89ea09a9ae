"""Loads and queries files in real SWI-Prolog."""

import json
import shutil
import subprocess

from tests.servers.common import skip_or_fail


def require_prolog():
    if not shutil.which("swipl"):
        skip_or_fail("needs SWI-Prolog: apt-get install swi-prolog-nox")


def solutions(paths, goal):
    """Each X that satisfies the goal, as text. Any warning while the files load fails the test."""
    require_prolog()
    paths = paths if isinstance(paths, list) else [paths]
    printing = f"forall(({goal}), (format(codes(Codes), '~w', [X]), write(Codes), nl))"
    command = ["swipl", "-q", "-f", "none", "-g", printing, "-t", "halt", *map(str, paths)]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return ["".join(map(chr, json.loads(line))) for line in done.stdout.splitlines()]
