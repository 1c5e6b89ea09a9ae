import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg_gears.parsing.tidying import MAX_CHUNK, chunks

WRAPPED = "Alan Turing studied at Cambridge, and after the war he moved to\nManchester, where he wrote programs."


def texts(text):
    return [chunk.text for chunk in chunks(text)]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n   "])
def test_a_wrapped_line_is_joined(ending):
    assert texts(WRAPPED.replace("\n", ending)) == [WRAPPED.replace("\n", " ")]


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\n \t\n", "\f"])
def test_a_blank_line_ends_a_paragraph(gap):
    assert texts(f"one{gap}two") == ["one", "two"]


def test_a_heading_and_a_list_item_stand_alone():
    assert texts(f"Early life\n{WRAPPED}\n- a list item")[::2] == ["Early life", "- a list item"]


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("“It’s hers”", '"It\'s hers"'),
        ("a well-\nknown fact", "a well-known fact"),
        ("com\xadputer\xa0room", "computer room"),
        ("he _never_ used snake_case", "he never used snake_case"),
        ("King[1] left.[2][citation needed] As [3] shows", "King left. As [3] shows"),
        ("wait—no,--yes", "wait -- no, -- yes"),
        ("the ﬁrst Zoe\u0308", "the first Zoë"),
    ],
)
def test_characters_are_made_plain(text, tidy):
    assert texts(text) == [tidy]


def test_a_long_paragraph_is_cut_between_sentences():
    parts = texts("This sentence is one of many. " * 1000)
    assert len(parts) > 1
    assert all(len(part) <= MAX_CHUNK and part.endswith("many.") for part in parts)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("ab A.\n\r\t-—’“\xad🙂", max_size=60))
def test_every_letter_is_kept_and_aligned(text):
    letters = [(c, chunk.span(i, i + 1)) for chunk in chunks(text) for i, c in enumerate(chunk.text) if c in "abA🙂"]
    assert letters == [(c, (i, i + 1)) for i, c in enumerate(text) if c in "abA🙂"]
