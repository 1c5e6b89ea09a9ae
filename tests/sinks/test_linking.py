"""Feeding a curated graph, on a real Neo4j."""

from dataclasses import astuple, replace

import pytest
from typer.testing import CliRunner

from kg_gears import KnowledgeBase, Source
from kg_gears.cli.app import app
from kg_gears.ledger.graph import Graph
from kg_gears.testing.samples import call
from tests.ledger.schemas import SCHEMA, put_checked, saying

pytestmark = pytest.mark.slow
CURATED = """CREATE
(chuck:Person:computing {name: 'Charles', surname: 'Peddle', knownAs: 'Chuck Peddle', birthDate: '1937-11-25'}),
(cpu:Artifact:computing {name: '6502', subClass: 'MicroProcessor'}), (chuck)-[:developed {role: 'lead'}]->(cpu),
(chuck)-[:bornIn]->(:Town {name: 'Bangor'}), (:Entity:Organization {name: 'MOS Technology, Inc.', acronym: 'MOS'}),
(:Person {name: 'Blaise', surname: 'Pascal'}), (:ProgrammingLanguage {name: 'Pascal'}), (:Document {title: 'A Manual'}),
(:Town {name: 'Cambridge'}), (:Town {name: 'Cambridge'})"""
CHUCK = "Chuck Peddle:Person"


def state(neo4j):
    """Every node and edge, by the database's own ids."""
    nodes = neo4j.query("MATCH (n) RETURN elementId(n) AS id, labels(n) AS kind, properties(n) AS p")
    edges = neo4j.query("MATCH ()-[r]->() RETURN elementId(r) AS id, [type(r)] AS kind, properties(r) AS p")
    return {row["id"]: (sorted(row["kind"]), row["p"]) for row in nodes + edges}


def one(neo4j, query):
    return sorted(next(iter(row.values())) for row in neo4j.query(query))


def made(neo4j):
    return one(neo4j, "MATCH (n:Entity) WHERE n.kg_linked IS NULL AND n.kg_id IS NOT NULL RETURN n.kg_name")


@pytest.fixture
def curated(neo4j):
    neo4j.query(CURATED)
    return state(neo4j)


@pytest.fixture
def ledger(tmp_path):
    return lambda *lines, name="kg": put_checked(tmp_path / f"{name}.db", saying("a", *lines))


def test_ingest_duplicates_no_curated_node_and_unpublish_restores_the_graph(neo4j, curated, tmp_path):
    def run(*words):
        result = CliRunner().invoke(app, [*map(str, words), "--db", str(tmp_path / "kg.db")], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    names, text = tmp_path / "names.csv", tmp_path / "text.txt"
    text.write_text(
        "Chuck Peddle was born in 1938. He worked for MOS Technology. He designed the 6502. He died in 2019.\n\n"
        "Niklaus Wirth designed Pascal, a programming language."
    )
    run("ingest", text, "--mapping", "graphbrain", "--schema", SCHEMA, "--min-confidence", "0")
    assert "birthDate of Chuck Peddle stays 1937-11-25" in run("ingest", text, "--to", neo4j.url).stderr
    assert made(neo4j) == ["Niklaus Wirth"]
    assert one(neo4j, "MATCH (:Person:computing {name: 'Niklaus'})-[:developed]->(n) RETURN n.name") == ["Pascal"]
    assert one(neo4j, "MATCH (n {deathDate: '2019'})-[:wasIn]->({acronym: 'MOS'}) RETURN n.name") == ["Charles"]
    run("gazetteer", neo4j.url, "--out", names)
    assert "Charles Peddle,Person,Chuck Peddle\n" in names.read_text()
    assert "Wirth" not in names.read_text()
    run("remap", "--gazetteer", names)
    run("publish", neo4j.url)
    assert made(neo4j) == ["Niklaus Wirth"]
    run("unpublish", neo4j.url, "--yes")
    assert state(neo4j) == curated


@pytest.mark.parametrize("content", ["all", "statements"])
def test_every_kind_of_name_links(neo4j, curated, ledger, content):
    path = ledger(
        f"{CHUCK} | wasIn | MOS:Company",
        "Charles Peddle:Person | developed | A Manual:Document",
        "MOS Technology:Company | produced | 6502:Artifact",
    )
    told = call(path, "publish", neo4j.url, content=content, dry_run=True)
    assert state(neo4j) == curated
    report = call(path, "publish", neo4j.url, content=content)
    assert (report, report.linked, made(neo4j)) == (replace(told, dry_run=False), 4, [])
    assert one(neo4j, "MATCH ({surname: 'Peddle'})-[:wasIn]->()-[:produced]->(n) RETURN n.name") == ["6502"]
    after = state(neo4j)
    assert all(after[key][1].items() >= properties.items() for key, (_, properties) in curated.items())
    assert not call(path, "publish", neo4j.url, content=content, verify=True).changed
    assert call(path, "unpublish", neo4j.url).unlinked == 4
    assert state(neo4j) == curated


def test_a_doubtful_match_is_reported_and_makes_no_instance(neo4j, curated, ledger):
    path = ledger("Peddle:Person | wasIn | Cambridge:Place", "MOS:Person:tagger | birthDate | 1969")
    report = call(path, "publish", neo4j.url)
    assert [astuple(it) for it in report.ambiguities] == [
        ("Cambridge", ("Cambridge (Town)", "Cambridge (Town)")),
        ("MOS", ("MOS Technology, Inc. (Organization)",)),
        ("Peddle", ("Charles Peddle (Person, birthDate: 1937-11-25)",)),
    ]
    assert one(neo4j, "MATCH (n:Entity) WHERE n.kg_id IS NOT NULL RETURN labels(n)") == [["Entity"]] * 3
    assert state(neo4j).items() >= curated.items()


@pytest.mark.parametrize(
    "line", [f"{CHUCK} | birthDate | 1856", f"{CHUCK} | deathDate | 1920", "Blaise M. Pascal:Person | birthDate | 1950"]
)
def test_a_namesake_with_another_life_or_a_middle_name_is_not_linked(neo4j, curated, ledger, line):
    report = call(ledger(line), "publish", neo4j.url)
    assert (report.linked, len(report.ambiguities)) == (0, 1)
    assert state(neo4j).items() >= curated.items()


def test_an_edge_that_the_curator_drew_the_other_way_is_not_drawn_again(neo4j, ledger):
    neo4j.query("CREATE (:Company {name: 'MOS'})-[:acquiredBy]->(:Company {name: 'Commodore'})")
    call(ledger("Commodore:Company | acquired | MOS:Company"), "publish", neo4j.url)
    assert one(neo4j, "MATCH (:Company)-[r]->(:Company) RETURN type(r)") == ["acquiredBy"]


@pytest.mark.parametrize(("description", "linked"), [("France", 0), ("A town in Texas", 1)])
def test_a_town_with_a_region_links_only_where_the_curator_has_that_region(neo4j, tmp_path, description, linked):
    neo4j.query(f"CREATE (:Town {{name: 'Paris', description: '{description}'}})")
    with KnowledgeBase.open(tmp_path / "kg.db", mapping="graphbrain", schema=str(SCHEMA), resolver="none") as base:
        base.ingest(Source("a", "Ann Lee was born in Paris, Texas."))
        assert base.publish(neo4j.url).linked == linked


@pytest.mark.parametrize(("name", "linked"), [("Acme Inc.", 0), ("Acme Limited", 1), ("Acme Corporation", 1)])
def test_a_firm_with_another_legal_form_is_not_linked(neo4j, ledger, name, linked):
    neo4j.query("CREATE (:Company {name: 'Acme Ltd'})")
    report = call(ledger(f"{CHUCK} | wasIn | {name}:Company"), "publish", neo4j.url)
    assert (report.linked, len(report.ambiguities)) == (linked, 1 - linked)


def test_curated_values_and_edges_stand(neo4j, curated, ledger):
    path = ledger(
        f"{CHUCK} | birthDate | 1937",
        f"{CHUCK} | bornIn | Boston:Town",
        f"{CHUCK} | developed | 6502:MicroProcessor",
    )
    assert [astuple(it) for it in call(path, "publish", neo4j.url).conflicts] == [
        ("Charles Peddle", "bornIn", "Bangor", "Boston")
    ]
    assert one(neo4j, "MATCH ({birthDate: '1937-11-25'})-[r]->() RETURN type(r)") == ["bornIn", "developed"]


def test_linking_later_replaces_our_nodes_and_back(neo4j, curated, ledger):
    path = ledger(f"{CHUCK} | wasIn | MOS:Company", f"{CHUCK} | deathDate | 2019")
    for link, ours in ((False, ["Chuck Peddle", "MOS"]), (True, []), (False, ["Chuck Peddle", "MOS"])):
        call(path, "publish", neo4j.url, link=link)
        assert made(neo4j) == ours
        assert one(neo4j, "MATCH (:Fact)-[:SUBJECT]->(n)-[:wasIn]->() RETURN DISTINCT n.deathDate") == ["2019"]
        assert link or state(neo4j).items() >= curated.items()


def test_a_node_curated_since_the_last_publish_is_linked(neo4j, ledger):
    path = ledger(f"{CHUCK} | wasIn | MOS:Company")
    call(path, "publish", neo4j.url)
    neo4j.query(CURATED)
    assert (call(path, "publish", neo4j.url).linked, made(neo4j)) == (2, [])


def test_only_what_is_still_ours_is_taken_back(neo4j, curated, ledger):
    mine = ledger(f"{CHUCK} | deathDate | 2019", "MOS:Company | foundationDate | 1969")
    yours = ledger(f"{CHUCK} | wasIn | MOS:Company", name="yours")
    for path in (mine, yours):
        call(path, "publish", neo4j.url)
    neo4j.query("MATCH (n {deathDate: '2019'}) SET n.deathDate = '2019-12-15'")
    call(mine, "publish", neo4j.url, verify=True)
    call(mine, "unpublish", neo4j.url)
    assert one(neo4j, "MATCH (n)-[:wasIn]->(m) WHERE m.foundationDate IS NULL RETURN n.deathDate") == ["2019-12-15"]
    call(yours, "unpublish", neo4j.url)
    neo4j.query("MATCH (n {deathDate: '2019-12-15'}) REMOVE n.deathDate")
    assert state(neo4j) == curated


def test_a_value_that_a_curator_put_on_our_node_stands(neo4j, ledger):
    call(ledger(f"{CHUCK} | deathDate | 2019"), "publish", neo4j.url)
    neo4j.query("MATCH (n:Person) SET n.birthDate = date('1937-11-25')")
    report = call(ledger(f"{CHUCK} | birthDate | 1940"), "publish", neo4j.url)
    assert [astuple(it) for it in report.conflicts] == [("Chuck Peddle", "birthDate", "1937-11-25", "1940")]
    assert one(neo4j, "MATCH (n:Person) RETURN [n.birthDate.year, n.deathDate]") == [[1937, None]]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Pascal:Person:text | birthDate | 1623", "Bo Li:Person | developed | Pascal:ProgrammingLanguage:user"),
        ("Bo Li:Person | wasIn | MOS:Company:tagger", "MOS:Person:text | birthDate | 1969"),
        ("Bo Li:Person | wasIn | MOS:Company", f"{CHUCK} | developed | 6502:MicroProcessor"),
        (f"{CHUCK} | wasIn | Zilog:Company", "Charles Peddle:Person | bornIn | Boston:Town"),
        ("Bo Li:Person | wasIn | Zilog:Place:tagger | role=guest", "Zilog:Company | foundationDate | 1974"),
    ],
)
def test_a_source_that_changes_links_or_classes_leaves_nothing_to_repair(neo4j, curated, ledger, before, after):
    call(path := ledger(before, "Cy Wu:Person | birthDate | 1900"), "publish", neo4j.url, content="all")
    for change in (lambda: put_checked(path, saying("b", after)), lambda: call(path, "remove", "b")):
        change()
        call(path, "publish", neo4j.url, content="all")
        held = state(neo4j)
        assert not call(path, "publish", neo4j.url, content="all", verify=True).changed
        assert state(neo4j) == held


def test_a_new_link_is_published_without_reading_the_other_sources(neo4j, curated, ledger, monkeypatch):
    call(path := ledger("Bo Li:Person | wasIn | MOS:Company"), "publish", neo4j.url)
    put_checked(path, saying("b", f"{CHUCK} | wasIn | MOS:Company"))
    read, entity = set(), Graph.entity
    monkeypatch.setattr(Graph, "entity", lambda *given: read.add((found := entity(*given)).name) or found)
    assert (call(path, "publish", neo4j.url).linked, read) == (2, {"Chuck Peddle", "MOS"})
