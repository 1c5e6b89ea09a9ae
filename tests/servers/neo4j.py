"""A real Neo4j on loopback, fetched once through Maven. For one by hand: `python -m tests.servers.neo4j`."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
import pytest
from neo4j import Driver, GraphDatabase
from neo4j.exceptions import DriverError, Neo4jError

from tests.servers.common import Unavailable, fetch, run, skip_or_fail

VERSION = "5.26.30"
JARS = platformdirs.user_cache_path("kg-gears") / f"neo4j-{VERSION}" / "lib"
CONFIGURATION = """
server.default_listen_address=127.0.0.1
server.default_advertised_address=127.0.0.1
server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.memory.pagecache.size=128m
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
db.tx_log.preallocate=false
"""
JAVA = [
    *("java", "-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", str(JARS / "*")),
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
]


@dataclass
class Server:
    url: str
    password: str = field(repr=False)
    driver: Driver

    @property
    def environment(self):
        return {"NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": self.password, "NEO4J_DATABASE": "neo4j"}

    def query(self, cypher, **parameters):
        return [record.data() for record in self.driver.execute_query(cypher, parameters, database_="neo4j").records]

    def wipe(self):
        self.query("MATCH (n) DETACH DELETE n")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running():
    fetch("Neo4j", JARS, f"org.neo4j:neo4j:{VERSION}")
    with tempfile.TemporaryDirectory(prefix="kg-gears-neo4j-") as folder:
        home, port, password = Path(folder), free_port(), f"pw{secrets.token_hex(8)}"
        (home / "conf").mkdir()
        (home / "conf" / "neo4j.conf").write_text(CONFIGURATION.format(port=port))
        environment = {**os.environ, "NEO4J_HOME": str(home), "NEO4J_CONF": str(home / "conf")}
        admin = [*JAVA, "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", password]
        run(admin, "Neo4j, which needs Java 17 or 21,", env=environment)
        url = f"bolt://127.0.0.1:{port}"
        start = ["org.neo4j.server.CommunityEntryPoint", f"--home-dir={home}", f"--config-dir={home / 'conf'}"]
        with (
            (home / "console.log").open("w") as log,
            subprocess.Popen([*JAVA, *start, "--console-mode"], stdout=log, stderr=log) as process,
            GraphDatabase.driver(url, auth=("neo4j", password), notifications_min_severity="OFF") as driver,
        ):
            try:
                wait_for(driver, process, home / "console.log")
                yield Server(url, password, driver)
            finally:
                process.kill()  # Its data is thrown away.


def wait_for(driver, process, log):
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(DriverError, Neo4jError), driver.session(database="neo4j") as session:
            session.run("RETURN 1").consume()
            return
        time.sleep(0.5)
    raise RuntimeError(f"Neo4j did not start:\n{log.read_text()[-3000:]}")


@pytest.fixture(scope="session")
def neo4j_server():
    """One server for the whole run."""
    try:
        with running() as server:
            yield server
    except Unavailable as reason:
        skip_or_fail(reason)


@pytest.fixture
def neo4j(neo4j_server, monkeypatch):
    """The server, emptied, with its credentials in the environment."""
    neo4j_server.wipe()
    for name, value in neo4j_server.environment.items():
        monkeypatch.setenv(name, value)
    return neo4j_server


def main():
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), running() as server:
            variables = {"NEO4J_URL": server.url, **server.environment}
            print("export", *(f"{name}={value}" for name, value in variables.items()), flush=True)
            print("Neo4j is running. Ctrl-C stops it and deletes its data.", file=sys.stderr)
            while True:
                time.sleep(60)
    except Unavailable as reason:
        sys.exit(str(reason))


if __name__ == "__main__":
    main()
