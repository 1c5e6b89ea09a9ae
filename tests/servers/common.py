"""What the Java servers share: their jars come through Maven, and a machine that cannot run one says why."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>kg-gears</groupId><artifactId>server-for-tests</artifactId><version>1</version>
<dependencies>{}</dependencies></project>"""
COORDINATES = ("groupId", "artifactId", "version", "classifier")


class Unavailable(Exception):
    """This machine cannot run the server."""


def fetch(name, jars, *artifacts):
    """Fills the folder `jars`, once, with each `group:artifact:version[:classifier]` and all that it needs."""
    if not shutil.which("java"):
        raise Unavailable(f"{name} needs Java 17 or 21, and there is no `java` on the PATH")
    if jars.is_dir():
        return
    if not shutil.which("mvn"):
        raise Unavailable(f"{name} is fetched with Maven, and there is no `mvn` on the PATH")
    jars.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=jars.parent) as folder:
        Path(folder, "pom.xml").write_text(POM.format("".join(map(dependency, artifacts))))
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
        run(["mvn", "-B", "-q", goal, "-DincludeScope=runtime", "-DoutputDirectory=lib"], "Maven", cwd=folder)
        Path(folder, "lib").rename(jars)


def dependency(artifact):
    parts = (f"<{tag}>{value}</{tag}>" for tag, value in zip(COORDINATES, artifact.split(":"), strict=False))
    return f"<dependency>{''.join(parts)}</dependency>"


def run(command, name, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        raise Unavailable(f"{name} failed: {(done.stdout + done.stderr)[:1000]}")


def skip_or_fail(reason):
    (pytest.fail if os.environ.get("KG_GEARS_REQUIRE_SERVERS") == "1" else pytest.skip)(str(reason))


def wait_for(name, process, log, ask, *failures):
    """Calls `ask` until it raises none of the `failures`."""
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(*failures):
            ask()
            return
        time.sleep(0.5)
    raise RuntimeError(f"{name} did not start:\n{log.read_text()[-3000:]}")


def session_fixture(running):
    """A fixture that gives one server to the whole run."""

    @pytest.fixture(scope="session")
    def fixture():
        try:
            with running() as server:
                yield server
        except Unavailable as reason:
            skip_or_fail(reason)

    return fixture


def in_environment(server, monkeypatch):
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    return server


def serve_by_hand(name, running):
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), running() as server:
            print("export", *(f"{key}={value}" for key, value in server.environment.items()), flush=True)
            print(f"{name} is running. Ctrl-C stops it and deletes its data.", file=sys.stderr)
            while True:
                time.sleep(60)
    except Unavailable as reason:
        sys.exit(str(reason))
