import re
from pathlib import Path


def test_a_correction_is_shown_listed_explained_exported_and_undone(run):
    Path("a.txt").write_text("John Smith hired Peter Jones. He was born in Boston.")
    run("ingest a.txt --resolver gears --min-confidence 0.1")
    headline, *edges = run("correct point 'He was born' Jones --by curator --note '[bold]why'").stdout.splitlines()
    (made,) = re.fullmatch(r"Recorded (\w+) point: “He” → Peter Jones", headline).groups()
    assert edges == ["  - bornIn(John Smith, Boston)", "  + bornIn(Peter Jones, Boston)"]
    assert re.search(
        r"in a\.txt: He was born.*by curator.*said: John Smith.*\[bold\]why", run("correct list").stdout, re.S
    )
    assert re.search(f"corrected by curator at .*{made}; the machine said John Smith", run("why born").stdout)
    run("correct export --out saved.jsonl")
    assert "+ bornIn(John Smith, Boston)" in run(f"correct undo {made}").stdout
    assert "no corrections" in run("correct undo", status=2).stderr
    assert "+ bornIn(Peter Jones, Boston)" in run("correct import saved.jsonl").stdout
    assert "has no phrase 'Babbage'" in run("correct point 'He was born' Babbage", status=2).stderr
