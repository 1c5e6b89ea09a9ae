import pytest

from kg_gears.mapping.values import READERS


def read(type_, marked):
    """The phrase starts after a bar, and its head after a star."""
    text = marked.replace("|", "").replace("*", "")
    term = READERS[type_](text, marked.index("|"), marked.index("*") - 1)
    return term and (term.value.text, term.value.datatype)


@pytest.mark.parametrize(
    ("type_", "marked", "expected"),
    [
        ("date", "|on 22 *June 1910", ("1910-06-22", "date")),
        ("date", "|in *June 1910", ("1910-06", "month")),
        ("date", "|in *814.", ("0814", "year")),
        ("date", "Ann (|*1910–1995)", ("1910", "year")),
        ("date", "Ann (1910–|*1995)", ("1995", "year")),
        ("date", "|until *1949", ("1949", "year")),
        ("date", "|from *May 1943", ("1943-05", "month")),
        ("date", "|*1979's Alien", ("1979", "year")),
        ("date", "in |the *1970's", None),
        ("date", "in |*1997–98", None),
        ("date", "a |*360 game", None),
        ("date", "in |*500,000", None),
        ("date", "in |*1200 BC", ("-1199", "year")),
        ("date", "|on 31 *June 1910", None),
        ("number", "|for $1.2 *billion in cash", ("1200000000", "integer")),
        ("number", "|3.50 *metres", ("3.50", "decimal")),
        ("number", "|1,200 *people", ("1200", "integer")),
        ("number", "|twelve *people", ("12", "integer")),
        ("number", "|two *thousand", ("2000", "integer")),
        ("number", "|for about $40 *million", None),
        ("number", "|*3 to 5 years", None),
        ("number", "|for $*5m", None),
        ("number", "|two rival *firms", None),
        ("unit", "|for $1.2 *billion in cash", ("$", "string")),
        ("unit", "|3.50 *metres", ("metres", "string")),
        ("unit", "|*12 in all", None),
    ],
)
def test_a_value_is_as_precise_as_its_text_or_is_not_read(type_, marked, expected):
    assert read(type_, marked) == expected
