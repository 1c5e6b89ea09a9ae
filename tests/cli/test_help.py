import re
import runpy
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from kg_gears.cli.app import app

ROOT = Path(__file__).parents[2]


def test_the_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "cli_reference.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "Run: python scripts/cli_reference.py"


@pytest.mark.parametrize("name", [command.callback.__name__ for command in app.registered_commands])
def test_each_command_has_an_example(run, name):
    assert re.search(rf"Example:\n +kg-gears {name}", run(f"{name} --help").stdout)


def test_version(run):
    assert run("--version").stdout == f"kg-gears {version('kg-gears')}\n"


def test_help_loads_no_stage():
    command = [sys.executable, "-X", "importtime", "-m", "kg_gears", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "kg_gears.cli.app" in imports
    assert not re.findall(r"\| +(spacy|numpy|sklearn|neo4j|rdflib|rich|yaml|kg_gears\.pipeline)$", imports, re.M)
