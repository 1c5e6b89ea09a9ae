"""The GEARS table, and the Prolog facts loaded into real SWI-Prolog."""

import json
import re

import pytest
from typer.testing import CliRunner

from kg_gears.cli.app import app
from tests.prolog import solutions

JOHN = "John took his license when he was 18. He passed his exam at his first attempt."
WORDS_OF_REFERENTS = "referent(A, R), node(A, Word), node(R, Label), depends(T, R), depends(L, T), node(L, Name)"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None):
        result = CliRunner().invoke(app, [*arguments, "--resolver", "gears"], input=stdin)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_the_table_has_each_anaphor_and_referent_with_their_sentences(run):
    printed = run("resolve", "-", "--format", "table", stdin="It was raining. Ada Byron left. She ran.")
    assert [re.split(r"\s{2,}", line.strip()) for line in printed.splitlines()[1:4]] == [
        ["SA", "A", "R", "SR"],
        ["It was raining.", "It", "-", "-"],
        ["She ran.", "She", "Ada Byron", "Ada Byron left."],
    ]


def test_trees_and_referents_are_the_papers_facts(run, tmp_path):
    (path := tmp_path / "john.pl").write_text(run("resolve", "-", "--format", "prolog", stdin=JOHN))
    assert solutions(path, "between(1, 10, N), node(N, X)") == [
        *("s", "np", "nnp", "John", "vp", "vbd", "took", "np", "prp$", "his")
    ]
    assert solutions(path, "depends(X, 1), node(X, full_stop)")
    assert solutions(path, f"{WORDS_OF_REFERENTS}, X = Word-Label-Name") == [
        f"{word}-np-John" for word in ("his", "he", "He", "his", "his")
    ]


def test_several_sources_load_together_and_their_text_stays_text(run, tmp_path):
    awkward = "'). :- halt(3). % \\ Zoë 🙂"
    lines = [{"id": awkward, "text": f"Zoë Müller wrote {awkward} She left."}, {"id": "b", "text": "Nobody came."}]
    (tmp_path / "texts.jsonl").write_text("\n".join(map(json.dumps, lines)))
    run("resolve", "texts.jsonl", "--format", "prolog", "--out", "facts")
    paths = sorted((tmp_path / "facts").glob("*.pl"))
    assert set(solutions(paths, "sentence(_, X, 1)")) == {awkward, "b"}
    numbers = solutions(paths, "node(X, _)")
    assert len(numbers) == len(set(numbers))
    assert "🙂" in solutions(paths, "node(_, X)")


def test_the_graph_leads_from_a_statement_to_its_pronoun(run, tmp_path):
    run("ingest", "-", "--to", "graph.pl", stdin="Stefano Ferilli is a professor. He works at the University of Bari.")
    goal = (
        "statement(S, worksAt, 'Stefano Ferilli', Where), kg_edge(S, 'SUPPORTED_BY', F, _), "
        "kg_edge(F, 'DEPENDS_ON', R, [role-subject]), kg_property(R, anaphor, Word), X = Where-Word"
    )
    assert solutions(tmp_path / "graph.pl", goal) == ["University of Bari-He"]
