import socket
from pathlib import Path

import pytest


@pytest.fixture
def stopped_server():
    """The address of a port that this test holds, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def test_a_dry_run_shows_what_publishing_then_does(run):
    run("ingest bari.txt")
    assert "would write" in run("publish graph.ttl --dry-run").stdout
    assert not Path("graph.ttl").exists()
    assert "wrote" in run("publish graph.ttl").stderr
    assert "Stefano Ferilli" in Path("graph.ttl").read_text("utf-8")
    assert "nothing to change" in run("publish graph.ttl").stderr


def test_unpublish_needs_a_yes(run):
    run("ingest bari.txt --to graph.ttl")
    assert "--yes" in run("unpublish graph.ttl", status=1).stderr
    assert Path("graph.ttl").exists()
    run("unpublish graph.ttl --yes")
    assert not Path("graph.ttl").exists()


def test_a_stopped_server_costs_neither_the_ledger_nor_the_other_targets(run, stopped_server):
    line = f"ingest bari.txt --to bolt://{stopped_server} --to graph.ttl"
    result = run(line, status=1, env={"NEO4J_PASSWORD": "open-sesame"})
    assert f"kg-gears publish bolt://{stopped_server}" in result.stderr
    assert "open-sesame" not in result.output
    assert Path("graph.ttl").exists()


def test_a_password_in_an_address_is_not_repeated(run, stopped_server):
    assert "open-sesame" not in run(f"publish bolt://neo4j:open-sesame@{stopped_server}", status=2).output
