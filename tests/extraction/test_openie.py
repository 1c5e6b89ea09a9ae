import sys

import pytest

from kg_gears.errors import ModelError
from kg_gears.extraction.openie import wire


@pytest.fixture
def facts(analyse, corenlp):
    return lambda text: analyse(text, extractor="openie", abstain_below=0.0, corenlp_url=corenlp.url).facts


def test_a_missing_extra_gives_the_command_that_installs_it(analyse, monkeypatch):
    monkeypatch.setitem(sys.modules, "google.protobuf", None)
    wire.document_class.cache_clear()
    with pytest.raises(ModelError, match=r'pip install "\.\[openie\]"'):
        analyse("", extractor="openie")


@pytest.mark.slow
def test_a_relation_that_openie_supplies_has_no_words_of_its_own(facts):
    text = "Everyone admired Mary's garden."
    [fact] = (fact for fact in facts(text) if fact.construction == "openie-phrase")
    assert (fact.subject.text, fact.relation.lemma, fact.object.text) == ("Mary", "have", "garden")
    assert fact.relation.head == text.index("garden")


@pytest.mark.slow
def test_a_triple_inside_a_referent_is_not_the_pronouns_sentence_speaking(facts):
    text = "Mary's garden has roses. It attracts bees."
    later = [fact for fact in facts(text) if fact.relation.head > text.index("It")]
    assert [(fact.subject.text, fact.relation.lemma) for fact in later] == [("Mary's garden", "attract")]


@pytest.mark.slow
def test_a_rewritten_contraction_is_split_between_subject_and_relation(facts):
    text = "Konrad Zuse lives in Berlin. He's an engineer."
    fact = facts(text)[-1]
    assert (text[fact.subject.start : fact.subject.end], fact.subject.stands_for.text) == ("He", "Konrad Zuse")
    assert (fact.relation.lemma, fact.object.text) == ("be", "an engineer")


@pytest.mark.slow
def test_a_phrase_that_completes_the_object_stays_in_it(facts):
    assert [fact.object.text for fact in facts("Rome is the capital of Italy.")] == ["the capital of Italy"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "lemma", "arguments"),
    [
        ("In Berlin, Zuse taught.", "teach in", [("subject", "Zuse"), ("object", "Berlin")]),
        ("In 2015, Intel bought Altera.", "buy", [("subject", "Intel"), ("object", "Altera"), ("in", "In 2015")]),
        ("Zuse arrived yesterday.", "arrive", [("subject", "Zuse"), ("time", "yesterday")]),
    ],
)
def test_a_place_or_a_time_is_never_a_direct_object(facts, text, lemma, arguments):
    [fact] = facts(text)
    assert (fact.relation.lemma, [(each.role, each.text) for each in fact.arguments]) == (lemma, arguments)
