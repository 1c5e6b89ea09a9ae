from contextlib import closing
from dataclasses import replace
from itertools import permutations

import pytest

from kg_gears.errors import LedgerError
from kg_gears.ledger import Ledger
from kg_gears.ledger.graph import Graph
from tests.ledger.samples import biography, call, put
from tests.ledger.schemas import put_checked, saying

GUESS = saying("guess", "Zilog:Person:tagger | developed | Z80:Artifact")
KNOWN = saying("known", "Zilog:Company | produced | Z80:MicroProcessor | colour=grey")
VISIT = saying("visit", "Chuck Peddle:Person | wasIn | Wescon:Event")
DATED = saying("dated", "Wescon:Event | startDate | 1975")


def nodes(path, label, content=None):
    with closing(Ledger.open(path)) as ledger, ledger.reading():
        graph = Graph(ledger, content)
        return [node for unit in graph.units(label) for node in graph.nodes(label, unit)]


def reasons(path):
    return [(it.statements, it.reason, it.example) for it in call(path, "status").held_back]


def test_the_whole_ledgers_classes_decide(tmp_path):
    path = put_checked(tmp_path / "kg.db", GUESS)
    assert reasons(path) == []
    put_checked(path, KNOWN)
    assert reasons(path) == [(1, "developed does not join Company to MicroProcessor", "developed(Zilog, Z80)")]
    ((*_, edge),) = [node.edges for node in nodes(path, "Statement")]
    assert (edge.type, [name for name, _ in edge.properties]) == ("produced", ["kg_id", "confidence"])
    call(path, "remove", "known")
    assert reasons(path) == []


def test_any_source_may_give_a_mandatory_attribute(tmp_path):
    path = put_checked(tmp_path / "kg.db", VISIT)
    counts = call(path, "status").counts
    assert (counts.statements, counts.held_back, counts.related) == (0, 1, 0)
    assert call(path, "why", "Wescon")[0].no_edge == "it is held back by the schema: Event needs startDate"
    assert nodes(path, "Entity") == []
    assert {node.labels for node in nodes(path, "Entity", "all")} == {(), ("Person", "computing")}
    found = {node.labels: node.properties for node in nodes(put_checked(path, DATED), "Entity")}
    assert found["Event", "computing"]["startDate"] == "1975"
    assert [found["Person", "computing"][key] for key in ("name", "surname")] == ["Chuck", "Peddle"]


def test_the_order_of_the_sources_does_not_matter(tmp_path):
    graphs = []
    for number, order in enumerate(permutations([GUESS, KNOWN, VISIT])):
        for findings in order:
            path = put_checked(tmp_path / f"{number}.db", findings, collection="mine")
        graphs.append([nodes(path, label) for label in ("Entity", "Statement", "Source")])
    assert all(graph == graphs[0] for graph in graphs)


def test_statements_that_were_never_checked_are_not_published(tmp_path):
    path = put(put_checked(tmp_path / "kg.db", GUESS), KNOWN)
    with pytest.raises(LedgerError, match="kg-gears remap"):
        call(path, "publish", tmp_path / "graph.ttl")
    assert not (tmp_path / "graph.ttl").exists()


@pytest.mark.parametrize(
    ("change", "no_edge"),
    [
        ({}, None),
        ({"negated": True}, "it is negated"),
        ({"modality": "reported"}, "it is reported, not asserted"),
        ({"confidence": 0.2}, "it is under the threshold of 0.5"),
        ({"object": None}, "no rule maps it, and its subject and object are not two named entities"),
    ],
)
def test_why_a_fact_makes_no_edge(tmp_path, change, no_edge):
    findings = biography("a")
    facts = (replace(findings.facts[0], **change), *findings.facts[1:])
    path = put(tmp_path / "kg.db", replace(findings, facts=facts))
    assert [found.no_edge for found in call(path, "why", "visited")] == [no_edge]
    assert call(path, "status").counts.related == (no_edge is None)
