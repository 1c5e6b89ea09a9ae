"""What every reader must do. A new format adds its writer to `WRITERS`."""

import json

import pytest

from kg_gears.reading import Unreadable, read_inputs
from kg_gears.reading.formats import readers
from kg_gears.records import Source

TEXT = "Kurt Gödel didn’t build it. He said “no” — for £5."


def plain(path, text):
    path.write_text(text, encoding="utf-8")


def json_lines(path, text):
    plain(path, json.dumps({"id": "a", "text": text}) + "\n")


WRITERS = {"txt": plain, "text": plain, "jsonl": json_lines, "ndjson": json_lines}


@pytest.fixture(params=sorted(suffix for suffix, entry in readers().items() if entry.module.startswith("kg_gears.")))
def sample(request, tmp_path):
    path = tmp_path.resolve() / f"sample.{request.param}"
    WRITERS[request.param](path, TEXT)
    return path


def test_the_prose_is_kept(sample):
    [source] = read_inputs([sample])
    assert source.text == TEXT


def test_a_source_is_known_by_its_real_path(sample, monkeypatch):
    monkeypatch.chdir(sample.parent)
    link = sample.with_stem("link")
    link.symlink_to(sample)
    [source] = read_inputs([link.name])
    assert source.uri.partition("#")[0] == str(sample)
    assert source.id


def test_reading_again_gives_the_same(sample):
    assert list(read_inputs([sample])) == list(read_inputs([sample]))


def test_a_folder_finds_the_format_whatever_the_case_of_its_suffix(sample):
    sample.rename(sample.with_name(sample.name.upper()))
    assert [source.text for source in read_inputs([sample.parent])] == [TEXT]


@pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf", bytes(range(256))])
def test_a_bad_file_is_named_and_the_next_is_read(sample, content):
    bad = sample.with_stem("bad")
    bad.write_bytes(content)
    failure, source = read_inputs([bad, sample])
    assert isinstance(failure, Unreadable)
    assert failure.uri == str(bad)
    assert ("binary" if len(content) > 3 else "empty") in failure.reason
    assert isinstance(source, Source)
