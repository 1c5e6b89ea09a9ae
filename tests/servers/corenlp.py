"""A real CoreNLP, fetched once through Maven. For one by hand: `python -m tests.servers.corenlp`.

It listens on every interface and cannot be told otherwise, so it is kept in a network namespace.
"""

import secrets
import signal
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
import pytest
import requests

from tests.servers.common import Unavailable, fetch, skip_or_fail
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
            wait_for(server, process, path)
            yield server


def wait_for(server, process, log):
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(requests.RequestException):
            requests.get(f"{server.url}/ready", timeout=30).raise_for_status()
            return
        time.sleep(0.5)
    raise RuntimeError(f"CoreNLP did not start:\n{log.read_text()[-3000:]}")


@pytest.fixture(scope="session")
def corenlp_server():
    """One server for the whole run."""
    try:
        with running() as server:
            yield server
    except Unavailable as reason:
        skip_or_fail(reason)


@pytest.fixture
def corenlp(corenlp_server, monkeypatch):
    """The server, with its address and credentials in the environment."""
    for name, value in corenlp_server.environment.items():
        monkeypatch.setenv(name, value)
    return corenlp_server


def main():
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), running() as server:
            print("export", *(f"{name}={value}" for name, value in server.environment.items()), flush=True)
            print("CoreNLP is running. Ctrl-C stops it.", file=sys.stderr)
            while True:
                time.sleep(60)
    except Unavailable as reason:
        sys.exit(str(reason))


if __name__ == "__main__":
    main()
