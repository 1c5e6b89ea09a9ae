"""What the real server lets in, and what it answers to a page that is out of date or not its own."""

import socket
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest
import requests

pytestmark = pytest.mark.slow


@pytest.fixture
def client():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def test_only_its_own_page_gets_in(address, client):
    url = urlsplit(address)
    assert {it.laddr.ip for it in psutil.net_connections() if it.status == "LISTEN" and it.laddr.port == url.port} == {
        "127.0.0.1"
    }
    own = f"http://{url.netloc}"
    for path in ("", "static/js/main.js", "api/sources"):
        assert client.get(address + path, headers={"Origin": own}).status_code == 200
        assert [client.get(f"{own}{token}/{path}").status_code for token in ("", "/guess")] == [403, 403]
    for headers in ({"Host": "example.invalid"}, {"Origin": "http://example.invalid"}, {"Origin": "null"}):
        assert client.get(f"{address}api/sources", headers=headers).status_code == 403
        assert client.post(f"{address}api/undo", json={}, headers=headers).status_code == 403


def test_a_wrong_request_gets_its_reason(address, client):
    gone = "0" * 32
    asked = {f"case?id={gone}": "not in the ledger", "part?source=none": "no source", f"entity?id={gone}": "ledger"}
    for path, reason in asked.items():
        response = client.get(f"{address}api/{path}")
        assert (response.status_code, reason in response.json()["error"]) == (400, True), path
    for sent in ([], {"verb": "merge", "target": gone}, {"verb": "confirm", "target": "He was"}):
        assert client.post(f"{address}api/answer", json=sent).status_code == 400


def test_the_queue_puts_first_what_carries_most(address, client):
    doubts = client.get(f"{address}api/doubts", params={"source": "library/cambridge.md"}).json()["doubts"]
    assert doubts[0]["edges"] == 3
    assert [it["edges"] for it in doubts] == sorted((it["edges"] for it in doubts), reverse=True)


def test_a_taken_port_is_named(ledger):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [sys.executable, "-m", "kg_gears", "review", "--db", ledger, "--port", str(taken.getsockname()[1])]
        done = subprocess.run([*command, "--no-browser"], capture_output=True, text=True, check=False, timeout=60)
    assert (done.returncode, "is taken" in done.stderr) == (2, True)
