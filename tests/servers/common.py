"""What the Java servers share: their jars come through Maven, and a machine that cannot run one says why."""

import os
import shutil
import subprocess
import tempfile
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
