"""Run with pytest, once this package is installed."""

from xml.etree import ElementTree

import pytest
from kg_gears_example.subrip import SubRipReader

from kg_gears import Settings
from kg_gears.errors import SourceError
from kg_gears.testing import TEXT, ReaderContract, WholeGraphContract


class TestSubRip(ReaderContract):
    @pytest.fixture
    def sample(self, tmp_path):
        path = tmp_path / "talk.srt"
        path.write_text(f"1\n00:00:01,000 --> 00:00:04,000\n{TEXT}\n", encoding="utf-8")
        return path

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
    def test_cues_become_running_text_with_their_times(self, sample, encoding):
        cues = [
            "1\n00:00:01,000 --> 00:00:02,000\n[applause]",
            "2\n00:00:03,000 --> 00:00:04,000\n{\\an8}<i>Gödel was born\nin</i>",
            "3\n00:01:05,000 --> 00:01:06,000\n1906",
        ]
        sample.write_text("\n\n".join(cues), encoding, newline="\r\n")
        [source] = SubRipReader(Settings()).read(sample, "talk")
        assert source.text == "Gödel was born in 1906"
        assert [source.place_at(offset).section for offset in (17, 18)] == ["00:00:03", "00:01:05"]

    def test_a_file_without_cues_is_refused(self, sample):
        sample.write_text("Only prose.")
        with pytest.raises(SourceError, match="Save it as SubRip"):
            list(SubRipReader(Settings()).read(sample, "talk"))


class GraphMlFile:
    def __init__(self, path):
        self.path, self.target, self.wipe = path, str(path), path.unlink

    def state(self):
        return self.path.read_bytes() if self.path.exists() else None

    def texts(self):
        return {data.text for data in ElementTree.parse(self.path).iterfind(".//{*}data")}


class TestGraphMl(WholeGraphContract):
    awkward = WholeGraphContract.awkward.replace("\a", "")  # XML cannot hold a bell.

    @pytest.fixture
    def sink(self, tmp_path):
        return GraphMlFile(tmp_path / "graph.graphml")
