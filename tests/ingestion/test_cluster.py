"""A real Dask scheduler and workers on loopback. The workers cannot see the writer's folder."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from kg_gears.errors import ClusterError, UsageError
from kg_gears.resources import MAPPINGS, MODELS
from kg_gears.workers import cluster
from tests.ingestion import moody
from tests.ingestion.library import actions, book, fill, graph, ingest
from tests.servers.common import skip_or_fail

pytestmark = pytest.mark.slow
NAMESPACE = ["unshare", "--user", "--map-root-user", "--mount"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(folder, tmp_path, monkeypatch):
    """The scheduler's address, its process and the workers' processes."""
    if not shutil.which("unshare") or subprocess.run([*NAMESPACE, "true"], check=False).returncode:
        skip_or_fail("Hiding a folder from the workers needs Linux, with user namespaces allowed")
    monkeypatch.syspath_prepend(plugins := moody.offer(tmp_path / "plugins"))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(plugins), str(Path(__file__).parents[2])])}
    note = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(*arguments):
            hidden = [*NAMESPACE, "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', folder.parent]
            line = [*hidden, sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", note]
            process = stack.enter_context(subprocess.Popen(line, cwd=tmp_path, env=environment))
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        while not (note.exists() and note.read_text().strip().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.1)
        yield json.loads(note.read_text())["address"], scheduler, workers


def test_a_cluster_gives_the_same_graph_with_the_users_own_files_though_a_worker_dies(folder, dask):
    address, _, workers = dask
    fill(folder, 12)
    (folder / "book.txt").write_text(book(700))
    (folder / "crash.txt").write_text("Crash now.")
    Path("mine.yaml").write_text(
        (MAPPINGS / "default.yaml").read_text("utf-8").replace("worksAt:", "toilsAt:"), "utf-8"
    )
    Path("aliases.csv").write_text("alias,name\nAda Brown,Ada Byron\n")
    shutil.copytree(MODELS / "gender", "gender", ignore=shutil.ignore_patterns("names"))
    own = {"mapping": "mine.yaml", "aliases": "aliases.csv", "gender_model": "gender"}
    settings = {"resolver": "moody"} | {name: str(Path(file).resolve()) for name, file in own.items()}

    report = ingest("texts", settings=settings, scheduler=address, progress=lambda _: workers[0].kill())
    assert [(it.uri, "died" in it.reason) for it in report.failures] == [("texts/crash.txt", True)]
    (folder / "crash.txt").unlink()
    ingest("texts", db="here.db", settings=settings)
    assert graph() == graph("here.db")
    assert "toilsAt" in graph() and "Ada Byron" in graph()


def test_a_scheduler_that_dies_is_one_message_and_what_was_finished_is_kept(folder, dask):
    address, scheduler, _ = dask
    fill(folder, 30)
    with pytest.raises(ClusterError, match="has stopped answering"):
        ingest("texts", scheduler=address, progress=lambda _: scheduler.kill())
    assert set(actions(ingest("texts")).values()) == {"unchanged", "added"}


def test_a_wrong_address_is_named(folder, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ClusterError, match="No Dask scheduler answers"):
            ingest("texts", scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
    with pytest.raises(UsageError, match="no scheduler's address"):
        ingest("texts", scheduler="nonsense://127.0.0.1")
