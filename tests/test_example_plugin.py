"""The package in examples/plugin, installed as its user would."""

import os
import re
from xml.etree import ElementTree

import pytest

from tests.test_packaging import ROOT, python

pytestmark = pytest.mark.slow
PLUGIN = ROOT / "examples" / "plugin"
TALK = """1
00:00:01,000 --> 00:00:04,000
<i>Grace Hopper</i> was born\x07
in New York City.

2
00:01:05,000 --> 00:01:07,000
She worked at

3
00:01:07,500 --> 00:01:09,000
Harvard University.
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    python("-m", "pip", "install", "--no-deps", "--target", site, PLUGIN)
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(site), str(ROOT)]), "PYTHONDONTWRITEBYTECODE": "1"}


def test_it_passes_both_contracts(installed):
    output = python("-m", "pytest", "-v", "--strict-markers", "-p", "no:cacheprovider", cwd=PLUGIN, env=installed)
    passed = re.findall(r"::(\w+::\w+).* PASSED", output)
    assert {"TestSubRip::test_the_prose_is_kept", "TestGraphMl::test_text_stays_text"} <= set(passed)


def test_a_worker_reads_subtitles_into_graphml(installed, tmp_path):
    (tmp_path / "x.srt").write_text(TALK)
    there = {"cwd": tmp_path, "env": installed}
    python("-m", "kg_gears", "ingest", "x.srt", "--to", "graph.graphml", "--workers", "1", **there)

    root = ElementTree.parse(tmp_path / "graph.graphml")
    nodes = {node.get("id"): {data.get("key"): data.text for data in node} for node in root.iterfind(".//{*}node")}
    edges = {
        (nodes[edge.get("source")]["label"], edge[0].text, nodes[edge.get("target")]["label"])
        for edge in root.iterfind(".//{*}edge")
    }
    assert ("Grace Hopper", "worksAt", "Harvard University") in edges
    assert ("She worked at Harvard University.", "00:01:05") in {
        (n.get("text"), n.get("section")) for n in nodes.values()
    }
    declared = {key.get("id"): key.get("attr.type") for key in root.iterfind("{*}key")}
    assert {data.get("key") for data in root.iterfind(".//{*}data")} == declared.keys()
    assert declared["confidence"] == "double"
