import pytest

from kg_gears.errors import ModelError
from kg_gears.parsing import spacy_model
from kg_gears.parsing.spacy import SpacyParser
from kg_gears.settings import Settings


@pytest.mark.parametrize(("verb", "lemma"), [("co-wrote", "co-write"), ("co-designed", "co-design")])
def test_a_prefixed_verb_is_one_word(parse, verb, lemma):
    assert parse(f"She {verb} it.").sentences[0].tokens[1].lemma == lemma


def test_a_folder_is_used_as_given():
    folder = spacy_model.locate(spacy_model.DEFAULT)
    assert spacy_model.locate(str(folder)) == folder


def test_an_unknown_model_gives_the_command_that_installs_it():
    with pytest.raises(ModelError, match="spacy download en_core_web_none"):
        spacy_model.locate("en_core_web_none")


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "config.cfg").write_text("[nlp")
    with pytest.raises(ModelError, match="cannot be loaded"):
        SpacyParser(Settings(spacy_model=str(tmp_path))).parse("A text.")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Grace Hopper programmed the Harvard Mark I. She later joined Remington Rand.", 2),
        ("Lemons hold vitamin C. It prevents scurvy.", 2),
        ("The network was built by Ross Girshick and K. He in 2015.", 1),
        ("Ada met John F. Kennedy in Boston.", 1),
    ],
)
def test_a_stop_after_one_letter_may_end_a_sentence(parse, text, count):
    sentences = parse(text).sentences
    assert len(sentences) == count
    assert all(text[token.start : token.end] == token.text for sentence in sentences for token in sentence.tokens)


@pytest.mark.parametrize(
    "text",
    [
        "First, we construct the token embedding xk = [ck; wk] for each token tk in the input sequence.",
        "Given the token sequence t1, . . . , tN in a sentence, we need to identify spans.",
        "We studied a population of carrion and hooded crows (Corvus corone ssp.) in the urban zoo of Vienna.",
    ],
)
def test_no_sentence_starts_in_a_formula_or_after_an_abbreviation(parse, text):
    assert len(parse(text).sentences) == 1
