"""A real CoreNLP, fetched once through Maven. For one by hand: `python -m tests.servers.corenlp`.

It listens on every interface and cannot be told otherwise, so it is kept in a network namespace.
"""

import secrets
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
import pytest
import requests

from tests.servers.common import fetch, in_environment, serve_by_hand, session_fixture, wait_for
from tests.servers.isolation import isolated

VERSION = "4.5.10"
JARS = platformdirs.user_cache_path("kg-gears") / f"corenlp-{VERSION}" / "lib"
ARTIFACTS = [f"edu.stanford.nlp:stanford-corenlp:{VERSION}{part}" for part in ("", ":models", ":models-english")]
SHIFT_REDUCE = "edu/stanford/nlp/models/srparser/englishSR.ser.gz"
INNER_PORT = 9000


@dataclass
class Server:
    port: int
    password: str = field(repr=False)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def ask(self):
        requests.get(f"{self.url}/ready", timeout=30).raise_for_status()

    @property
    def environment(self):
        return {"KG_GEARS_CORENLP_URL": self.url, "CORENLP_USERNAME": "tests", "CORENLP_PASSWORD": self.password}


@contextmanager
def running():
    fetch("CoreNLP", JARS, *ARTIFACTS)
    password = f"pw{secrets.token_hex(8)}"
    with tempfile.TemporaryDirectory(prefix="kg-gears-corenlp-") as folder:
        command = [
            *("java", "-Xmx5g", "-XX:+UseSerialGC", f"-Djava.io.tmpdir={folder}", "-cp", str(JARS / "*")),
            *("edu.stanford.nlp.pipeline.StanfordCoreNLPServer", "-port", str(INNER_PORT), "-quiet", "true"),
            *("-username", "tests", "-password", password, "-parse.model", SHIFT_REDUCE),
        ]
        path = Path(folder, "console.log")
        with path.open("w") as log, isolated(command, INNER_PORT, log) as (process, port):
            server = Server(port, password)
            wait_for("CoreNLP", process, path, server.ask, requests.RequestException)
            yield server


corenlp_server = session_fixture(running)


@pytest.fixture
def corenlp(corenlp_server, monkeypatch):
    """The server, with its address and credentials in the environment."""
    return in_environment(corenlp_server, monkeypatch)


if __name__ == "__main__":
    serve_by_hand("CoreNLP", running)
