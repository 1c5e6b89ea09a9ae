import pytest

from kg_gears.reading import read_inputs

GOOD = '{"id": "a", "text": "Ada wrote."}'


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8"):
        path = tmp_path / "texts.jsonl"
        path.write_bytes(content.encode(encoding))
        return list(read_inputs([path]))

    return read


def test_the_text_is_unchanged_and_other_keys_are_ignored(read, tmp_path):
    [source] = read('{"id": 7, "text": " a\\r\\nb\u2028c ", "year": 1843}')
    assert (source.id, source.text) == ("7", " a\r\nb\u2028c ")
    assert source.uri == f"{tmp_path.resolve()}/texts.jsonl#7"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n", "\n\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_endings_and_marks_make_no_difference(read, newline, encoding):
    sources = read(GOOD + newline + '{"id": "b", "text": "Gödel"}', encoding)
    assert [(source.id, source.text) for source in sources] == [("a", "Ada wrote."), ("b", "Gödel")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "b", "text": "cut', "is not JSON"),
        ("[1]", "is not an object"),
        ("[" * 100_000, "--max-nesting"),
        ('{"text": "x"}', 'no "id"'),
        ('{"id": true, "text": "x"}', 'no "id"'),
        ('{"id": "b", "text": null}', 'no "text"'),
        ('{"id": "b", "text": "\\ud83d"}', "surrogate"),
        (GOOD, "repeats the id 'a' of line 1"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_named_and_the_others_are_kept(read, line, cause):
    first, failure, last = read(f'{GOOD}\n{line}\n{{"id": "c", "text": ""}}\n')
    assert failure.reason.startswith("Line 2 ")
    assert cause in failure.reason
    assert (first.id, last.id) == ("a", "c")
