"""A real Neo4j on loopback, fetched once through Maven. For one by hand: `python -m tests.servers.neo4j`."""

import os
import secrets
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
import pytest
from neo4j import Driver, GraphDatabase
from neo4j.exceptions import DriverError, Neo4jError

from tests.servers.common import fetch, in_environment, run, serve_by_hand, session_fixture, wait_for

VERSION = "5.26.30"
JARS = platformdirs.user_cache_path("kg-gears") / f"neo4j-{VERSION}" / "lib"
CONFIGURATION = """
server.default_listen_address=127.0.0.1
server.default_advertised_address=127.0.0.1
server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.memory.pagecache.size={cache}m
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
db.tx_log.preallocate=false
"""
SMALL = ("-Xmx768m", "-XX:TieredStopAtLevel=1")
JAVA = [
    *("java", "-XX:+UseSerialGC", "-cp", str(JARS / "*")),
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
]


@dataclass
class Server:
    url: str
    password: str = field(repr=False)
    driver: Driver
    home: Path
    options: tuple
    process: subprocess.Popen | None = None

    @property
    def environment(self):
        login = {"NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": self.password, "NEO4J_DATABASE": "neo4j"}
        return {"NEO4J_URL": self.url, **login}

    def start(self):
        folders = [f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}"]
        command = [*JAVA, *self.options, "org.neo4j.server.CommunityEntryPoint", *folders, "--console-mode"]
        with (path := self.home / "console.log").open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_for("Neo4j", self.process, path, lambda: self._run("RETURN 1"), DriverError, Neo4jError)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def query(self, cypher, **parameters):
        return [record.data() for record in self.driver.execute_query(cypher, parameters, database_="neo4j").records]

    def wipe(self):
        self._run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS")

    def _run(self, cypher):
        with self.driver.session(database="neo4j") as session:
            session.run(cypher).consume()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(options=SMALL, cache=128):
    """`options` are Java's, and `cache` is the page cache in megabytes."""
    fetch("Neo4j", JARS, f"org.neo4j:neo4j:{VERSION}")
    with tempfile.TemporaryDirectory(prefix="kg-gears-neo4j-") as folder:
        home, port, password = Path(folder), free_port(), f"pw{secrets.token_hex(8)}"
        (home / "conf").mkdir()
        (home / "conf" / "neo4j.conf").write_text(CONFIGURATION.format(port=port, cache=cache))
        environment = {**os.environ, "NEO4J_HOME": str(home), "NEO4J_CONF": str(home / "conf")}
        admin = [*JAVA, *SMALL, "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", password]
        run(admin, "Neo4j, which needs Java 17 or 21,", env=environment)
        url = f"bolt://127.0.0.1:{port}"
        with GraphDatabase.driver(url, auth=("neo4j", password), notifications_min_severity="OFF") as driver:
            server = Server(url, password, driver, home, options)
            try:
                server.start()
                yield server
            finally:
                server.kill()  # Its data is thrown away.


neo4j_server = session_fixture(running)


@pytest.fixture
def neo4j(neo4j_server, monkeypatch):
    """The server, emptied, with its credentials in the environment."""
    neo4j_server.wipe()
    return in_environment(neo4j_server, monkeypatch)


if __name__ == "__main__":
    serve_by_hand("Neo4j", running)
