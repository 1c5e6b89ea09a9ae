"""The library from end to end, with the real pipeline."""

import json
import shutil

import pyshacl
import pytest

from kg_gears.errors import MappingError, UsageError
from kg_gears.knowledge_base import KnowledgeBase
from kg_gears.parsing.spacy import SpacyParser
from kg_gears.records import Source
from kg_gears.resources import MAPPINGS

BARI = "Stefano Ferilli works at the University of Bari. He teaches Artificial Intelligence."


@pytest.fixture(autouse=True)
def parsed(parse, monkeypatch):
    """The texts that were parsed, all by the one loaded model."""
    texts = []
    monkeypatch.setattr(SpacyParser, "parse", lambda self, text: texts.append(text) or parse(text))
    return texts


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "project" / "texts").mkdir(parents=True)
    (folder / "bari.txt").write_text(BARI)
    monkeypatch.chdir(folder.parent)
    return folder


def do(method, *arguments, db="kg.db", settings=None, **options):
    with KnowledgeBase.open(db, **(settings or {})) as base:
        return getattr(base, method)(*arguments, **options)


def actions(report):
    return {outcome.uri: outcome.action for outcome in report.outcomes}


def lines(path, **texts):
    path.write_text("".join(json.dumps({"id": key, "text": text}) + "\n" for key, text in texts.items()))


def test_from_a_file_to_an_explained_statement_in_valid_rdf():
    seen = []
    report = do("ingest", "texts", progress=seen.append)
    assert (actions(report), tuple(seen)) == ({"texts/bari.txt": "added"}, report.outcomes)
    (found,) = do("why", "Ferilli teaches")
    (dependency,) = found.evidence[0].dependencies
    assert (dependency.resolution.anaphor.text, dependency.resolution.referent.text) == ("He", "Stefano Ferilli")
    do("publish", "graph.ttl")
    assert pyshacl.validate("graph.ttl", shacl_graph=str(MAPPINGS / "shapes.ttl"))[0]


def test_ingesting_again_does_nothing_even_after_the_project_moves(parsed, folder, tmp_path, monkeypatch):
    do("ingest", ["texts"])
    revision = do("status").revision
    monkeypatch.chdir(tmp_path)
    shutil.move(folder.parent, "moved")
    assert actions(do("ingest", ["moved/texts"], db="moved/kg.db")) == {"texts/bari.txt": "unchanged"}
    assert (do("status", db="moved/kg.db").revision, parsed) == (revision, [BARI])


def test_an_edited_file_replaces_its_facts(folder):
    do("ingest", "texts")
    (folder / "bari.txt").write_text("Konrad Zuse was born in Berlin.")
    assert actions(do("ingest", "texts")) == {"texts/bari.txt": "updated"}
    assert (bool(do("why", "Ferilli")), bool(do("why", "Zuse"))) == (False, True)


def test_bad_sources_are_named_and_the_rest_are_stored(folder):
    (folder / "empty.txt").touch()
    report = do("ingest", ["absent.txt", "texts", Source("half", "\ud800"), Source("given", BARI)])
    assert {failure.uri for failure in report.failures if failure.reason} == {"absent.txt", "texts/empty.txt", "half"}
    assert report.counts.sources == 2


def test_a_file_that_turns_unreadable_keeps_its_facts(folder):
    counts = do("ingest", "texts").counts
    (folder / "bari.txt").write_bytes(b"")
    assert do("ingest", "texts").counts == counts


def test_a_deleted_line_goes_but_a_broken_one_takes_nothing_with_it(folder):
    lines(path := folder / "all.jsonl", a=BARI, b=BARI)
    do("ingest", path)
    path.write_text(path.read_text()[:-9])
    assert do("ingest", path).counts.sources == 2
    lines(path, a=BARI)
    assert actions(do("ingest", path)) == {"texts/all.jsonl#a": "unchanged", "texts/all.jsonl#b": "removed"}


@pytest.mark.parametrize(
    ("given", "count"),
    [("texts/bari.txt", 1), ("./texts/all.jsonl#a", 1), ("b", 1), ("texts/all.jsonl", 2), ("texts/", 3)],
)
def test_remove_takes_a_path_an_id_or_a_folder_even_when_the_files_are_gone(folder, given, count):
    lines(folder / "all.jsonl", a=BARI, b=BARI)
    do("ingest", "texts")
    shutil.rmtree(folder)
    assert len(do("remove", given)) == count
    assert do("status").counts.sources == 3 - count


@pytest.mark.parametrize("given", ["text", "", "%"])
def test_remove_never_guesses(given):
    do("ingest", "texts")
    with pytest.raises(UsageError, match="has no source"):
        do("remove", given)


def test_settings_are_stored_and_a_refresh_needs_no_parse(parsed):
    do("ingest", "texts", settings={"resolver": "none"})
    assert do("status", settings={"window": 2}).settings.resolver == "none"
    assert do("status").settings.window is None
    do("ingest", settings={"resolver": "gears"})
    assert [(each.uri, each.stage) for each in do("status").stale] == [("texts/bari.txt", "resolve")]
    assert actions(do("ingest", "texts")) == {"texts/bari.txt": "unchanged"}
    assert actions(do("ingest", refresh=True)) == {"texts/bari.txt": "refreshed"}
    assert (do("status").stale, do("status").counts.resolved, parsed) == ((), 1, [BARI])


def test_a_source_named_along_with_a_new_setting_is_redone():
    do("ingest", "texts")
    assert do("ingest", "texts", settings={"resolver": "none"}).counts.resolved == 0


def test_remap_applies_an_edited_mapping_from_any_folder_without_parsing(parsed, folder, monkeypatch):
    mapping = shutil.copy(MAPPINGS / "default.yaml", folder.parent / "mine.yaml")
    do("ingest", "texts", settings={"mapping": "mine.yaml"})
    monkeypatch.chdir(folder)
    mapping.write_text(mapping.read_text().replace("worksAt:", "employedBy:"))
    assert [each.stage for each in do("status", db="../kg.db").stale] == ["map"]
    assert actions(do("remap", db="../kg.db")) == {"texts/bari.txt": "remapped"}
    assert [each.predicate for each in do("why", "Ferilli works", db="../kg.db")] == ["employedBy"]
    assert parsed == [BARI]
    mapping.write_text("predicates: [")
    with pytest.raises(MappingError):
        do("remap", db="../kg.db")
    status = do("status", db="../kg.db")
    assert ("mine.yaml" in status.problem, status.counts.sources) == (True, 1)


def test_the_threshold_belongs_to_the_whole_ledger():
    assert do("ingest", "texts").counts.statements
    assert do("ingest", Source("more", "Rain fell."), settings={"min_confidence": 1}).counts.statements == 0


@pytest.mark.parametrize("options", [{"create": False}, {"resolver": "absent"}, {"colour": 1}, {"collection": " "}])
def test_a_wrong_start_leaves_no_ledger(folder, options):
    with pytest.raises(UsageError):
        KnowledgeBase.open("kg.db", **options)
    assert list(folder.parent.iterdir()) == [folder]
