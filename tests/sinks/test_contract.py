"""What every sink must do. A target is read back without the product's help."""

import json
from dataclasses import replace

import pytest
import rdflib

from kg_gears.errors import SinkError
from tests.ledger.samples import AWKWARD, biography, call, put, yes
from tests.ledger.schemas import put_checked, saying
from tests.prolog import require_prolog, solutions
from tests.sinks.papers import paper


class File:
    def __init__(self, path):
        self.path, self.target = path, str(path)

    def state(self):
        return self.path.read_bytes() if self.path.exists() else None

    def texts(self):
        dataset = rdflib.Dataset()
        dataset.parse(self.path)
        return {str(quad[2]) for quad in dataset.quads()}

    def birth_dates(self):
        quads = rdflib.Dataset()
        quads.parse(self.path)
        return [str(quad[2]) for quad in quads.quads() if quad[1].endswith("#birthDate")]

    def wipe(self):
        self.path.unlink()


class PrologFile(File):
    def texts(self):
        return set(solutions(self.path, "(kg_property(_, _, X) ; kg_collection(X)), atom(X)"))

    def birth_dates(self):
        return list(solutions(self.path, "kg_property(_, birthDate, X)"))


class Upload(File):
    def texts(self):
        return {it for line in self.path.read_text().splitlines() for it in json.loads(line)["properties"].values()}

    def birth_dates(self):
        return [json.loads(line)["properties"]["birthDate"] for line in self.path.read_text().splitlines()]


class Database:
    def __init__(self, server):
        self.server, self.target, self.wipe = server, server.url, server.wipe

    def state(self):
        nodes = self.server.query("MATCH (n) RETURN labels(n) AS labels, properties(n) AS p")
        edges = self.server.query("MATCH (a)-[r]->(b) RETURN [a.kg_id, type(r), b.kg_id] AS labels, properties(r) AS p")
        return sorted(repr((sorted(row["labels"]), sorted(row["p"].items()))) for row in nodes + edges) or None

    def texts(self):
        return {str(row["text"]) for row in self.server.query("MATCH (n) UNWIND keys(n) AS key RETURN n[key] AS text")}

    def birth_dates(self):
        return [row["born"] for row in self.server.query("MATCH (n:Person:computing) RETURN n.birthDate AS born")]


WHOLE = ["ttl", "trig", "nq", "nt", "jsonld", "pl", pytest.param("neo4j", marks=pytest.mark.slow)]
# A batch upload has no place for passages, nor for what its schema lacks.
whole_graph = pytest.mark.parametrize("sink", WHOLE, indirect=True)


@pytest.fixture(params=[*WHOLE, "graphbrain.jsonl"])
def sink(request, tmp_path):
    if request.param == "graphbrain.jsonl":
        return Upload(tmp_path / "graph.graphbrain.jsonl")
    if request.param == "neo4j":
        return Database(request.getfixturevalue("neo4j"))
    if request.param == "pl":
        require_prolog()
        return PrologFile(tmp_path / "graph.pl")
    return File(tmp_path / f"graph.{request.param}")


@pytest.fixture
def store(sink, tmp_path):
    """Puts lives in the ledger, in terms that the sink can hold."""

    def store(*lives):
        if not isinstance(sink, Upload):
            return put(tmp_path / "kg.db", *lives)
        statements = [replace(life.statements[0], predicate="wasIn") for life in lives]
        fitting = (
            replace(life, statements=(replace(it, attributes=(replace(it.attributes[0], name="startDate"),)),))
            for life, it in zip(lives, statements, strict=True)
        )
        return put_checked(tmp_path / "kg.db", *fitting)

    return store


@pytest.fixture
def ledger(store):
    return store(biography("a"), biography("b", "Bo"), biography("c", "Cy", "Zilog"))


def is_as_if_new(sink, ledger, **options):
    state = sink.state()
    sink.wipe()
    call(ledger, "publish", sink.target, **options)
    return sink.state() == state


@pytest.mark.parametrize("verify", [False, True])
def test_publishing_twice_changes_nothing(sink, ledger, verify):
    assert call(ledger, "publish", sink.target).sources_written == ("a", "b", "c")
    state = sink.state()
    assert not call(ledger, "publish", sink.target, verify=verify).changed
    assert sink.state() == state


def test_an_edit_propagates(sink, ledger, store):
    call(ledger, "publish", sink.target)
    call(store(biography("c", "Cy", "Intel", sure=0.7, top="A preface\n")), "publish", sink.target)
    assert sink.texts() & {"Zilog", "Intel"} == {"Intel"}
    assert is_as_if_new(sink, ledger)


def test_a_removal_propagates(sink, ledger):
    call(ledger, "publish", sink.target)
    call(ledger, "remove", "b")
    assert call(ledger, "publish", sink.target).sources_removed == ("b",)
    assert sink.texts() & {"Bo", "Acme"} == {"Acme"}
    assert is_as_if_new(sink, ledger)


@pytest.mark.slow
@whole_graph
def test_a_change_of_content_propagates(sink, ledger):
    for content in ("all", "evidence", "statements", "all"):
        call(ledger, "publish", sink.target, content=content)
        assert ("Rain fell" in sink.texts(), "Ada visited Turin" in sink.texts()) == (
            content == "all",
            content != "statements",
        )
        assert is_as_if_new(sink, ledger, content=content)


def test_a_dry_run_tells_what_would_change(sink, ledger, store):
    for change in (lambda: None, lambda: call(store(biography("a", year="1850")), "remove", "b")):
        change()
        state = sink.state()
        told = call(ledger, "publish", sink.target, dry_run=True)
        assert told.changed
        assert sink.state() == state
        assert replace(told, dry_run=False) == call(ledger, "publish", sink.target)


def test_dropping_most_sources_is_asked_first(sink, ledger):
    call(ledger, "publish", sink.target)
    state = sink.state()
    for uri in "ab":
        call(ledger, "remove", uri)
    with pytest.raises(SinkError, match="drops 2 of the 3 sources"):
        call(ledger, "publish", sink.target)
    assert sink.state() == state
    assert call(ledger, "publish", sink.target, confirm=yes).sources_removed == ("a", "b")


def test_unpublishing_is_asked_first_and_leaves_nothing(sink, ledger):
    call(ledger, "publish", sink.target)
    state = sink.state()
    with pytest.raises(SinkError, match="not confirmed"):
        call(ledger, "unpublish", sink.target, confirm=lambda question: False)
    assert call(ledger, "unpublish", sink.target, dry_run=True).changed
    assert sink.state() == state
    assert call(ledger, "unpublish", sink.target, confirm=yes).sources_removed == ("a", "b", "c")
    assert sink.state() is None
    assert not call(ledger, "unpublish", sink.target).changed


def test_unpublishing_leaves_another_collection_alone(sink, ledger, tmp_path):
    call(ledger, "publish", sink.target)
    state = sink.state()
    assert not call(put(tmp_path / "other.db", biography("a")), "unpublish", sink.target).changed
    assert sink.state() == state


def test_an_attribute_is_on_its_node_and_a_held_back_statement_is_nowhere(sink, tmp_path):
    life = saying("a", "Ada King:Person | birthDate | 1815", "Ada King:Person | acquired | Acme:Company")
    call(put_checked(tmp_path / "kg.db", life), "publish", sink.target)
    assert (sink.birth_dates(), sink.texts() & {"acquired", "Acme"}) == (["1815"], set())


@whole_graph
def test_text_stays_text(sink, tmp_path):
    call(put(tmp_path / "kg.db", biography(AWKWARD, AWKWARD), collection="it's `mine`"), "publish", sink.target)
    assert {AWKWARD, f"{AWKWARD} visited Turin", "it's `mine`"} <= sink.texts()


@whole_graph
def test_authors_pages_and_sections_are_published_and_taken_back(sink, tmp_path):
    call(path := put(tmp_path / "kg.db", paper("a")), "publish", sink.target)
    assert {"10.1000/182", "Work"} <= sink.texts()
    assert "Luigi Menabrea" in str(sink.state())
    call(put(path, biography("a")), "publish", sink.target)
    assert is_as_if_new(sink, path)
