import re
from dataclasses import fields
from pathlib import Path

import pytest

from kg_gears.settings import Settings

FILE = Path("kg-gears.toml")


@pytest.fixture
def window(run):
    """The window that the ledger has after an ingest."""

    def window(flags="", **variables):
        run(f"ingest bari.txt {flags}", env=variables)
        return re.search(r"window +(\S+)", run("status").stdout)[1]

    return window


def test_flags_beat_variables_beat_the_file_beats_the_ledger(window):
    assert window("--window 5") == "5"
    assert window() == "5"
    FILE.write_text("window = 6")
    assert window() == "6"
    assert window(KG_GEARS_WINDOW="7") == "7"
    assert window("--window 8", KG_GEARS_WINDOW="7") == "8"
    assert window("--window auto") == "auto"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_as_windows_saves_it(run, encoding):
    FILE.write_bytes('db = "Gödel.db"\r\nmin-confidence = 1\r\nabstain_below = "0.5"\r\n'.encode(encoding))
    run("ingest bari.txt")
    assert re.search(r"Gödel.db.*abstain-below +0.5.*min-confidence +1.0", run("status").stdout, re.DOTALL)


def test_an_empty_file_sets_nothing(run):
    FILE.touch()
    assert "Stefano Ferilli works" in run("resolve bari.txt").stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("windw = 3", "no setting or section called 'windw'"),
        ("\nresolver = gears", "line 2"),
        ("window = 2.5", "window is 2.5. Give a whole number"),
        ('mapping = ["a"]', "mapping is ['a']"),
        ("resolver = true", "resolver is True"),
        ("min-confidence = 0.5\nmin_confidence = 0.7", "twice"),
    ],
)
def test_a_mistake_in_the_file_is_named(run, content, message):
    FILE.write_text(content)
    error = run("resolve bari.txt", status=2).stderr
    assert "kg-gears.toml" in error
    assert message in error


def test_a_bad_value_names_where_it_was_written(run):
    assert "KG_GEARS_WINDOW is 'x'" in run("resolve bari.txt", status=2, env={"KG_GEARS_WINDOW": "x"}).stderr
    assert "--min-confidence is '0,6'" in run("extract bari.txt --min-confidence 0,6", status=2).stderr


def test_every_setting_is_a_flag(run):
    help_text = run("ingest --help").stdout
    assert all(f"--{field.name.replace('_', '-')} " in help_text for field in fields(Settings))
