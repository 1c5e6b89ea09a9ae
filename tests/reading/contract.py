"""What every reader must do. Subclass `ReaderContract` with a `sample` fixture: a file whose only prose is `TEXT`."""

import pytest

from kg_gears.reading import Unreadable, fingerprint, read_inputs
from kg_gears.records import Source
from kg_gears.settings import Settings

TEXT = "Kurt Gödel didn’t build it. He said “no” — for £5."


class ReaderContract:
    def test_the_prose_is_kept(self, sample):
        [source] = read_inputs([sample])
        assert source.text == TEXT

    def test_a_source_is_known_by_its_real_path(self, sample, monkeypatch):
        monkeypatch.chdir(sample.parent)
        link = sample.with_stem("link")
        link.symlink_to(sample)
        [source] = read_inputs([link.name])
        assert source.uri.partition("#")[0] == str(sample)
        assert source.id

    def test_reading_again_gives_the_same(self, sample):
        assert list(read_inputs([sample])) == list(read_inputs([sample]))

    def test_a_folder_finds_the_format_whatever_the_case_of_its_suffix(self, sample):
        sample.rename(sample.with_name(sample.name.upper()))
        assert [source.text for source in read_inputs([sample.parent])] == [TEXT]

    @pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf", bytes(range(256))], ids=range(4))
    def test_a_bad_file_is_named_and_the_next_is_read(self, sample, content):
        bad = sample.with_stem("bad")
        bad.write_bytes(content)
        failure, source = read_inputs([bad, sample])
        assert isinstance(failure, Unreadable)
        assert failure.uri == str(bad)
        assert ("empty" in failure.reason) == (len(content) <= 3)
        assert isinstance(source, Source)

    def test_a_file_past_the_limit_is_refused(self, sample):
        with sample.open("ab") as file:
            file.truncate(1_000_001)
        [failure] = read_inputs([sample], Settings(max_file_size=1))
        assert "--max-file-size" in failure.reason

    def test_a_sentence_past_the_limit_is_refused(self, sample):
        [failure] = read_inputs([sample], Settings(max_sentence_length=3))
        assert "--max-sentence-length" in failure.reason

    def test_a_limit_does_not_change_the_fingerprint(self, sample):
        assert fingerprint(sample, Settings()) == fingerprint(sample, Settings(max_nesting=9))
