import random
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from kg_gears.ledger import Ledger, keys
from kg_gears.ledger.graph import Graph
from kg_gears.ledger.shares import EntityShare, StatementShare
from kg_gears.records import Attribute, Entity, Value
from kg_gears.testing.samples import biography, put


def nodes(path, content="all", only=None):
    with closing(Ledger.open(path)) as ledger, ledger.reading():
        graph = Graph(ledger, content)
        units = [(label, unit) for label in ("Entity", "Statement", "Source") for unit in graph.units(label)]
        return [node for unit in units for node in graph.nodes(*unit) if only in (None, node.ref.label)]


def varied(rng, count):
    for i in range(count):
        kind, basis = rng.choice(["Person", "Organization"]), rng.choice(["tagger", "text"])
        sure, year = rng.choice([0.6, 0.9]), rng.choice(["1843", "1850"])
        yield biography(f"s{i}", rng.choice(["Ada", "Bo"]), kind=kind, basis=basis, sure=sure, year=year)


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_ingestion_does_not_matter(tmp_path, seed):
    rng = random.Random(seed)
    sources = list(varied(rng, 6))
    first = nodes(put(tmp_path / "a.db", *sources, collection="c"))
    assert nodes(put(tmp_path / "b.db", *rng.sample(sources, 6), collection="c")) == first


@pytest.mark.parametrize("seed", range(20))
def test_shares_merge_alike_however_they_are_grouped(seed):
    rng = random.Random(seed)
    sources, cut = list(varied(rng, 6)), rng.randrange(1, 6)
    ids = {"Ada": "x", "Bo": "x", "Acme": "y"}
    for shares in (
        [EntityShare.of(each.entities[1]) for each in sources],
        [StatementShare.of(each.statements[0], ids) for each in sources],
    ):
        merge = shares[0].merge
        assert merge([merge(shares[cut:]), merge(shares[:cut])]) == merge(shares)


def test_the_texts_evidence_outvotes_the_tagger():
    votes = [("Person", "tagger"), ("Person", "tagger"), ("Product", "text"), (None, "none")]
    shares = [EntityShare.of(Entity("fortran", "Fortran", *vote, True, True)) for vote in votes]
    assert EntityShare.merge(shares).class_name == "Product"


def test_an_edit_elsewhere_leaves_ids_alone(tmp_path):
    path = put(tmp_path / "kg.db", biography("a"))
    before = {node.ref for node in nodes(path)}
    (new,) = {node.ref for node in nodes(put(path, biography("a", top="A preface\n")))} ^ before
    assert new.label == "Passage"


def test_repeated_sentences_and_facts_get_their_own_ids(tmp_path):
    findings = biography("a", top="Rain fell\n")
    refs = [node.ref for node in nodes(put(tmp_path / "kg.db", replace(findings, facts=findings.facts * 2)))]
    assert len(refs) == len(set(refs))


def test_collections_share_only_named_entities_and_statements(tmp_path):
    mine, yours = (nodes(put(tmp_path / name, biography("a"), collection=name)) for name in ("mine", "yours"))
    common = [node.properties.get("name") or node.properties["predicate"] for node in mine if node in yours]
    assert sorted(common) == ["Acme", "Ada", "Turin", "activeIn", "worksAt"]


@pytest.mark.parametrize(("distinguishing", "count"), [(True, 2), (False, 1)])
def test_only_distinguishing_attributes_tell_statements_apart(tmp_path, distinguishing, count):
    findings = biography("a")
    roles = [(Attribute("role", Value(role), distinguishing),) for role in ("student", "teacher")]
    statements = tuple(replace(findings.statements[0], attributes=each) for each in roles)
    assert len(nodes(put(tmp_path / "kg.db", replace(findings, statements=statements)), only="Statement")) == count


def test_a_statement_is_as_sure_as_its_surest_source(tmp_path):
    path = put(tmp_path / "kg.db", biography("a", sure=0.6), biography("b", sure=0.8))
    assert {node.properties["confidence"] for node in nodes(path, only="Statement")} == {0.8}


@pytest.mark.parametrize(
    ("change", "count"), [({}, 1), ({"negated": True}, 0), ({"modality": "possible"}, 0), ({"confidence": 0.4}, 0)]
)
def test_only_a_fact_that_holds_relates_two_names(tmp_path, change, count):
    findings = biography("a")
    path = put(tmp_path / "kg.db", replace(findings, facts=(replace(findings.facts[0], **change), *findings.facts[1:])))
    assert sum(edge.type == "RELATED" for node in nodes(path) for edge in node.edges) == count


@pytest.mark.parametrize(
    ("content", "counts"),
    [("all", [4, 2, 4, 2, 3]), ("evidence", [3, 2, 3, 2, 1]), ("statements", [2, 2, 0, 0, 0])],
)
def test_each_content_is_a_whole_graph(tmp_path, content, counts):
    found = nodes(put(tmp_path / "kg.db", biography("a")), content)
    labels = [node.ref.label for node in found]
    assert [labels.count(label) for label in ("Entity", "Statement", "Passage", "Resolution", "Fact")] == counts
    assert {end for node in found for edge in node.edges for end in edge[1:3]} <= {node.ref for node in found}


@pytest.mark.parametrize(
    ("uri", "expected"),
    [
        ("/a/b/c.txt", "c.txt"),
        ("/a/bb/c.txt", "../bb/c.txt"),
        ("/a/b/c.jsonl#x/../y", "c.jsonl#x/../y"),
        ("stdin:1", "stdin:1"),
    ],
)
def test_uris_are_relative_to_the_ledger(uri, expected):
    assert keys.relative(uri, Path("/a/b")) == expected
