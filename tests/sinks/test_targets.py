import pytest

from kg_gears.errors import SinkError, UsageError
from kg_gears.sinks import check_target, open_sink
from kg_gears.testing.samples import biography, call, put
from tests.servers.neo4j import free_port


@pytest.mark.parametrize("target", ["neo4j://localhost", "bolt+s://[::1]:7687", "out/GRAPH.TTL", "a@b?.jsonld"])
def test_a_good_target_is_shown_as_given(target):
    assert check_target(target) == target


@pytest.mark.parametrize("target", ["graph.xlsx", "localhost:7687", "", "http://localhost/graph.ttl"])
def test_a_bad_target_is_told_the_choices(target):
    with pytest.raises(UsageError, match=r"neo4j://localhost:7687.*\.ttl"):
        check_target(target)


@pytest.mark.parametrize(
    "target",
    [
        "neo4j://ada:hunter2@localhost",
        "bolt://ada:hunter2@/?#hunter2@localhost",
        "bolt://localhost?password=hunter2",
        "bolt://localhost?password=x@hunter2",
        "bolt://ada:hunter2",
        "http://ada:hunter2@localhost",
        "http://localhost?password=hunter2",
        "ada:hunter2@localhost:7687",
    ],
)
def test_a_password_in_a_url_is_refused_and_not_repeated(target):
    with pytest.raises(UsageError) as raised:
        check_target(target)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_stopped_server_gives_the_command_that_finishes_the_job(tmp_path, scheme):
    ledger, url = put(tmp_path / "my kg.db", biography("a")), f"{scheme}://127.0.0.1:{free_port()}"
    with pytest.raises(SinkError, match="does not answer") as raised:
        call(ledger, "publish", url, content="evidence")
    assert str(raised.value).endswith(f"kg-gears publish {url} --db '{ledger}' --content evidence")


def test_another_package_can_offer_a_sink(tmp_path, monkeypatch):
    (tmp_path / "offered_sink.py").write_text("class Sink(str): pass")
    (info := tmp_path / "offered-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: offered\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[kg_gears.sinks]\n.mine.ttl = offered_sink:Sink\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert open_sink("graph.mine.ttl") == "graph.mine.ttl"
