"""What every reader must do."""

from pathlib import Path

import pytest

from kg_gears.reading import Unreadable, fingerprint, read_inputs
from kg_gears.records import Source
from kg_gears.settings import Settings

TEXT = "Kurt Gödel didn’t build it. He said “no” — for £5."


class ReaderContract:
    """Subclass it with a `sample` fixture: a file, alone in its folder, whose only prose is `TEXT`."""

    def test_the_prose_is_kept(self, sample: Path) -> None:
        assert _texts(sample) == [TEXT]

    def test_a_source_is_known_by_its_real_path(self, sample: Path, monkeypatch: pytest.MonkeyPatch) -> None:
        monkeypatch.chdir(sample.parent)
        link = sample.with_stem("link")
        link.symlink_to(sample)
        [source] = read_inputs([link.name])
        assert source.uri.partition("#")[0] == str(sample.resolve())
        assert isinstance(source, Source)
        assert source.id

    def test_reading_again_gives_the_same(self, sample: Path) -> None:
        assert list(read_inputs([sample])) == list(read_inputs([sample]))

    def test_a_folder_finds_the_format_whatever_the_case_of_its_suffix(self, sample: Path) -> None:
        sample.rename(sample.with_name(sample.name.upper()))
        assert _texts(sample.parent) == [TEXT]

    @pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf", bytes(range(256))], ids=range(4))
    def test_a_bad_file_is_named_and_the_next_is_read(self, sample: Path, content: bytes) -> None:
        bad = sample.with_stem("bad")
        bad.write_bytes(content)
        failure, source = read_inputs([bad, sample])
        assert isinstance(failure, Unreadable)
        assert failure.uri == str(bad.resolve())
        assert ("empty" in failure.reason) == (len(content) <= 3)
        assert isinstance(source, Source)

    def test_a_file_past_the_limit_is_refused(self, sample: Path) -> None:
        with sample.open("ab") as file:
            file.truncate(1_000_001)
        [failure] = read_inputs([sample], Settings(max_file_size=1))
        assert isinstance(failure, Unreadable)
        assert "--max-file-size" in failure.reason

    def test_a_sentence_past_the_limit_is_refused(self, sample: Path) -> None:
        [failure] = read_inputs([sample], Settings(max_sentence_length=3))
        assert isinstance(failure, Unreadable)
        assert "--max-sentence-length" in failure.reason

    def test_a_limit_does_not_change_the_fingerprint(self, sample: Path) -> None:
        assert fingerprint(sample, Settings()) == fingerprint(sample, Settings(max_nesting=9))


def _texts(path: Path) -> list[str | Unreadable]:
    return [item.text if isinstance(item, Source) else item for item in read_inputs([path])]
