import re
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_demo_prints_what_the_readme_shows(run):
    shutil.copytree(ROOT / "examples", "examples")
    *_, last = [run(line) for line in re.findall(r"bin/kg-gears (.*)", (ROOT / "scripts" / "demo").read_text())]
    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    assert shown.strip() == last.stdout.strip(), "Paste the demo's output into the README."
