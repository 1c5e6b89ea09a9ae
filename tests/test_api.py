import re
import shutil
from pathlib import Path

import pytest

import kg_gears

ROOT = Path(__file__).parent.parent


def test_every_public_name_is_there():
    assert all(getattr(kg_gears, name) for name in kg_gears.__all__)
    assert set(kg_gears.__all__) <= set(dir(kg_gears))


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="Nothing"):
        _ = kg_gears.Nothing


def test_the_manual_s_programs_run(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for program in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.DOTALL):
        exec(program, {})
    output = capsys.readouterr().out
    assert "She -> Ada Lovelace" in output
    assert "worksAt Harvard University" in output
    assert Path("graph.ttl").exists()
