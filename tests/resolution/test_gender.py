import pytest
from sklearn.tree import DecisionTreeClassifier

from kg_gears.errors import ModelError, UsageError
from kg_gears.resolution.gender import model, training
from kg_gears.resolution.gender.lists import SHIPPED_LISTS, Example, read_names

SHIPPED = model.load(model.SHIPPED)


@pytest.mark.parametrize(
    ("name", "gender"),
    [("Joshua", "he"), ("Zoë", "she"), ("Leslie", None), ("Fiorenzina", "she"), ("Gianbattisto", "he")],
)
def test_lists_come_before_the_model(name, gender):
    assert SHIPPED.gender(name) == gender


def test_the_saved_tree_answers_as_scikit_learn_does():
    examples = read_names([SHIPPED_LISTS / "female.txt", SHIPPED_LISTS / "male.txt"])
    codes = [model.suffix_codes(example.name, 3) for example in examples]
    tree = DecisionTreeClassifier(random_state=0).fit(codes[::9], [example.female for example in examples[::9]])
    saved = model.GenderModel({}, training._nodes(tree), {}, 0, (0, 1))
    assert [saved.by_suffix(example.name) == "she" for example in examples] == tree.predict(codes).tolist()


@pytest.mark.parametrize(
    "content",
    [
        "name,sex\nAndrea,M\nInes,F\n",
        "\ufeffName; Gender\r\nAndrea; male\r\n;\r\nInes; female\r\n",
        "name\tfemale\tmale\nAndrea\t10\t5000\nInes\t3000\t0\nRare\t5\t0\n",
    ],
)
def test_a_list_reads_the_same_however_it_is_saved(tmp_path, content):
    (tmp_path / "names.csv").write_bytes(content.encode())
    assert [example[:2] for example in read_names([tmp_path])] == [("Andrea", False), ("Ines", True)]


def test_a_bad_row_gives_its_line(tmp_path):
    (tmp_path / "names.csv").write_text("name,sex\nAndrea,M\nInes,?\n")
    with pytest.raises(UsageError, match="line 3"):
        read_names([tmp_path])


def test_one_sex_is_not_enough():
    with pytest.raises(UsageError, match="0 male"):
        training.train([Example(f"Ann{letter}", True) for letter in "abcdefghijklm"])


def test_a_damaged_model_is_an_error(tmp_path):
    (tmp_path / "model.json").write_text('{"format": 1}')
    with pytest.raises(ModelError, match="train gender"):
        model.load(tmp_path / "model.json")
