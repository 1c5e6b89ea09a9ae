import pytest

from kg_gears.errors import UsageError
from tests.querying.lives import LINKS

pytestmark = pytest.mark.slow


def cells(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_one_query_leads_to_the_next_along_a_long_chain(saved, ids):
    assert cells(saved("evidence", id=ids["evidence"]), "sentence", "referent") == [("she walked 44", "Anne")]
    assert [row["sentence"] for row in saved("chain", id=ids["chain"])] == [f"she walked {n}" for n in range(LINKS)]
    dependents = saved("dependents", id=ids["dependents"])
    assert cells(dependents, "resolution", "statement") == [(ids["chain"], ids["evidence"])]


def test_a_statement_with_a_fact_that_names_its_subject_does_not_rest_only_on_pronouns(saved):
    assert {row["predicate"] for row in saved("pronouns-only")} == {"steps", "worksAt", "activeIn"}


def test_doubts_count_later_links_and_leave_out_what_was_corrected(saved, ids):
    rows = saved("doubts", limit=500)
    assert cells(rows[:1], "resolution", "statements") == [(ids["dependents"], 1)]
    assert {row["source"] for row in rows} == {"diary", "ada-1", "ada-2", "eve-1", "eve-2", "odd"}


def test_corroborated(saved):
    expected = [(who, what, 2) for who in ("Ada", "Eve") for what in ("activeIn", "worksAt")]
    assert sorted(cells(saved("corroborated"), "subject", "predicate", "sources")) == expected
    assert saved("corroborated", sources="3") == []


def test_a_year_and_its_date_agree_and_a_rejected_fact_contradicts_nothing(saved):
    rows = saved("contradictions")
    assert cells(rows, "kind", "subject", "about") == [("fact", "Ada", "finished"), ("statement", "Eve", "birthDate")]
    assert {rows[1]["says"], rows[1]["against"]} == {"1900", "1901"}


def test_an_entity_is_found_by_name_alias_or_id(saved):
    rows = saved("entity", name="bob")
    assert cells(rows, "relation", "object", "caveat") == [
        ("activeIn", "1843", ""),
        ("worksAt", "Initech", ""),
        ("finished", "engines", "negated"),
        ("visited", "Turin", ""),
    ]
    assert saved("entity", name="Dr Bob") == saved("entity", name=rows[0]["entity"][:8]) == rows


@pytest.mark.parametrize("name", ["evidence", "dependents", "chain"])
def test_sparql_gives_the_same_rows(saved, ids, name):
    shared = saved("find", words="Ada worksAt")[0]["statement"]
    pronoun = saved("evidence", id=shared)[0]["resolution"]
    ada = {"evidence": shared, "chain": pronoun, "dependents": saved("chain", id=pronoun)[0]["resolution"]}
    for kg_id in ids[name], ada[name][:8]:
        assert saved(name, sparql=True, id=kg_id) == saved(name, id=kg_id) != []


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("nothing", {}, "Choose one of: chain"),
        ("evidence", {}, "--param id=VALUE"),
        ("evidence", {"id": "abc"}, "first 8 or more"),
        ("doubts", {"limit": "many"}, "whole number"),
        ("doubts", {"limt": "5"}, r"no parameter \$limt. It has \$limit"),
        ("doubts", {"sparql": True}, "no SPARQL version"),
    ],
)
def test_mistakes_are_named(saved, name, parameters, message):
    with pytest.raises(UsageError, match=message):
        saved(name, **parameters)
