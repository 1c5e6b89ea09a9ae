import pytest
from typer.testing import CliRunner

from kg_gears.cli.app import app

pytestmark = pytest.mark.slow

MEN = ["Andrea", "Luca", "Nicola", "Marco", "Paolo", "Carlo", "Enzo", "Dario", "Fabio", "Mario", "Pietro", "Elia"]
WOMEN = ["Anna", "Maria", "Giulia", "Sara", "Laura", "Elena", "Paola", "Carla", "Lucia", "Rosa", "Marta", "Chiara"]


def test_a_model_trained_on_a_users_names_decides_the_pronoun(tmp_path, analyse):
    rows = [f"{name},{sex}" for names, sex in ((MEN, "M"), (WOMEN, "F")) for name in names]
    (tmp_path / "italian.csv").write_text("\n".join(["name,sex", *rows]))
    result = CliRunner().invoke(app, ["train", "gender", str(tmp_path / "italian.csv"), "--out", str(tmp_path / "it")])
    assert "decision tree" in result.stdout
    assert "12 female and 12 male" in (tmp_path / "it" / "CARD.md").read_text()

    text = "Andrea Rossi met Marco Bianchi. He smiled."
    assert analyse(text, resolver="gears").resolved_text.endswith("Marco Bianchi smiled.")
    own = analyse(text, resolver="gears", gender_model=str(tmp_path / "it"))
    assert own.resolved_text.endswith("Andrea Rossi smiled.")
    other = analyse("Susan met Robert. He smiled.", resolver="gears", gender_model=str(tmp_path / "it"))
    assert other.resolved_text.endswith("Robert smiled.")
