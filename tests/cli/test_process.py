"""What only a real process shows: pipes, signals and terminals."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest

# Each starts a process that loads the models afresh.
pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")]
COMMAND = [sys.executable, "-m", "kg_gears"]


def on_a_terminal(*arguments, typed=b""):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen([*COMMAND, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        os.write(ours, typed)
        output = b""
        with suppress(OSError):  # How Linux ends a terminal.
            while chunk := os.read(ours, 4096):
                output += chunk
    os.close(ours)
    return output.decode()


def test_a_closed_pipe_ends_quietly(run):
    run("ingest bari.txt")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "why", "Ferilli"], stdout=writer, stderr=PIPE, check=False)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_message(run, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    run("ingest bari.txt")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "status"], stdout=full, stderr=PIPE, check=False)
    assert (done.returncode, done.stderr) == (1, b"Error: No space left on device.\n")


def test_ctrl_c_gives_a_message_and_status_130():
    with subprocess.Popen([*COMMAND, "ingest", "gone.txt", "-"], stdin=PIPE, stderr=PIPE, text=True) as process:
        assert "gone.txt" in process.stderr.readline()  # It now waits for standard input.
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().splitlines()[-1].startswith("Interrupted.")
        assert process.wait() == 130


def test_a_terminal_gets_a_progress_bar(run):
    run("ingest bari.txt")
    output = on_a_terminal("ingest", "bari.txt")
    assert "━" in output
    assert "1 unchanged" in output


@pytest.mark.parametrize(("answer", "kept"), [(b"n\n", True), (b"y\n", False)])
def test_a_terminal_is_asked_before_unpublishing(run, answer, kept):
    run("ingest bari.txt --to graph.ttl")
    assert "[y/N]" in on_a_terminal("unpublish", "graph.ttl", typed=answer)
    assert Path("graph.ttl").exists() == kept
