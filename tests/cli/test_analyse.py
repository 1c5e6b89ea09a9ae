import json
from pathlib import Path

import pytest

RESOLVED = "Stefano Ferilli teaches logic. Stefano Ferilli works at the University of Bari.\n"


def test_resolve_prints_the_resolved_text_and_makes_no_ledger(run):
    assert run("resolve bari.txt").stdout == RESOLVED
    assert not Path("kg.db").exists()


def test_resolve_reads_standard_input(run):
    assert run("resolve -", input=Path("bari.txt").read_text().encode("utf-16")).stdout == RESOLVED


def test_the_json_lines_of_resolve(run):
    record = json.loads(run("resolve bari.txt --format jsonl").stdout)
    [resolution] = record.pop("resolutions")
    ferilli = {"text": "Stefano Ferilli", "start": 0, "end": 15, "head": 8}
    expected = {"id": "r1", "status": "resolved", "kind": "nominative", "resolver": "gears-neural"}
    expected |= {"anaphor": {"text": "He", "start": 31, "end": 33}, "antecedent": ferilli, "referent": ferilli}
    assert record == {
        "id": "bari.txt",
        "title": "bari",
        "text": Path("bari.txt").read_text(),
        "resolved_text": RESOLVED,
    }
    assert {key: resolution[key] for key in expected} == expected
    assert resolution.keys() >= {"rule", "confidence", "rivals"}


def test_the_json_lines_of_extract_link_statements_to_facts_to_resolutions(run):
    record = json.loads(run("extract bari.txt --format jsonl --min-confidence 0").stdout)
    [statement] = [statement for statement in record["statements"] if statement["predicate"] == "worksAt"]
    [fact] = [fact for fact in record["facts"] if fact["id"] in statement["facts"]]
    assert statement["wikidata"] == "P108"
    assert (statement["subject"]["name"], statement["subject"]["class"]) == ("Stefano Ferilli", "Person")
    assert fact["subject"] == {"text": "Stefano Ferilli", "start": 31, "end": 33, "entity": fact["subject"]["entity"]}
    assert fact["subject"]["entity"] == record["facts"][0]["subject"]["entity"] is not None
    assert (fact["negated"], fact["modality"], fact["resolutions"]) == (False, "asserted", ["r1"])


def test_each_source_gives_one_line_even_when_nothing_is_found(run):
    Path("in.jsonl").write_text('{"id": "a", "text": ""}\n{"id": "b", "text": "Oh\\u2028\\u0085!"}\n')
    records = [json.loads(line) for line in run("extract in.jsonl --format jsonl").stdout.splitlines()]
    assert [(record["id"], record["facts"]) for record in records] == [("a", []), ("b", [])]


def test_the_table_shows_what_is_denied(run):
    assert "(negated)" in run("extract -", input="Babbage never finished the engine.").stdout


def test_a_bad_file_is_named_and_the_rest_are_done(run):
    result = run("resolve gone.txt bari.txt", status=1)
    assert "gone.txt: There is no such file" in result.stderr
    assert result.stdout == RESOLVED


def test_out_gives_every_source_its_own_file_inside_the_folder(run):
    Path("in.jsonl").write_text('{"id": "../up", "text": "A.\\r\\nB."}\n{"id": "Bari", "text": "C."}\n')
    assert run("resolve bari.txt in.jsonl --out out").stdout == ""
    written = {path.name: path.read_bytes().decode() for path in Path("out").iterdir()}
    assert written == {"bari.txt": RESOLVED, "_up.txt": "A.\r\nB.", "Bari-2.txt": "C."}


@pytest.mark.parametrize("line", ["bari.txt --out .", ". --out out", "bari.txt --out bari.txt"])
def test_out_never_touches_the_input(run, line):
    assert "Choose another folder" in run(f"resolve {line}", status=2).stderr
    assert "He works" in Path("bari.txt").read_text()
