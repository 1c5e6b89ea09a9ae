import pytest

from kg_gears.mapping import Mapper
from kg_gears.mapping.proper_names import name_key
from kg_gears.settings import Settings


@pytest.fixture
def subjects(analyse):
    def subjects(text):
        findings = analyse(text, resolver="none")
        entities = {entity.key: entity for entity in findings.entities}
        return [entities.get(fact.subject.entity) for fact in findings.facts]

    return subjects


@pytest.mark.parametrize(
    "text",
    [
        "Grace Hopper joined the Navy. Dr. Hopper later wrote a compiler.",
        "Sir Walter Elliot read a book. Sir Walter smiled.",
        "Daniel Bernoulli FRS was a physicist. Daniel studied medicine.",
        "Digital Equipment Corporation (DEC) opened a factory in Maynard. DEC sold minicomputers.",
        "Apple Inc. makes phones. Apple sells computers.",
        "The engine failed. The engine stopped.",
    ],
)
def test_one_entity(subjects, text):
    first, second = subjects(text)
    assert first is not None
    assert first == second


@pytest.mark.parametrize(
    "text",
    [
        "Mr. Babbage designed an engine. Mrs. Babbage managed the household.",
        "Charles Musgrove hunted. Mrs. Charles Musgrove stayed at home.",
        "John Smith sang. Mary Smith danced. Smith left.",
        "Captain Frederick Wentworth sailed. Mr. Wentworth preached.",
        "Sophia Croft arrived. Mrs. Croft smiled. Admiral Croft laughed.",
        "A company failed. A company failed.",
    ],
)
def test_separate_entities(subjects, text):
    keys = [entity.key for entity in subjects(text)]
    assert len(set(keys)) == len(keys) > 1


@pytest.mark.parametrize(
    ("text", "name", "class_name", "basis", "shared"),
    [
        ("Dr. Grace Hopper retired.", "Grace Hopper", "Person", "text", True),
        ("Guitarist Jimmy Page left.", "Jimmy Page", "Person", "tagger", True),
        ("Mary left.", "Mary", "Person", "tagger", False),
        ("Mr. Smith left.", "Mr. Smith", "Person", "text", False),
        ("The University of Bari opened.", "University of Bari", "Organization", "text", True),
        ("General Motors grew.", "General Motors", "Organization", "tagger", True),
        ("Pascal is a language.", "Pascal", "Product", "text", True),
        ("The company grew.", "the company", "Organization", "text", False),
    ],
)
def test_name_class_and_reach(subjects, text, name, class_name, basis, shared):
    (entity,) = subjects(text)
    assert (entity.name, entity.class_name, entity.basis, entity.shared) == (name, class_name, basis, shared)


def test_dates_and_numbers_are_no_entities(analyse):
    (fact,) = analyse("Intel bought three in 1976.", resolver="none").facts
    assert [argument.entity is None for argument in fact.arguments] == [False, True, True]


def test_an_edit_elsewhere_changes_no_key(analyse):
    text = "Grace Hopper wrote a compiler for the company."
    before, after = (analyse(version, resolver="none").facts[-1] for version in (text, f"A storm came.\n\n{text}"))
    assert [argument.entity for argument in before.arguments] == [argument.entity for argument in after.arguments]


def test_a_key_ignores_typing_but_not_symbols():
    assert name_key("J. R. R. Tolkien") == name_key("J.R.R. TOLKIEN")
    assert name_key("Zoe\u0308 Müller") == name_key("Zoë Müller")
    assert len({name_key(name) for name in ("C", "C++", "C#")}) == 3


def test_mapping_its_own_output_changes_nothing(analyse):
    findings = analyse("Niklaus Wirth designed Pascal. He worked at IBM and wrote a book.", min_confidence=0)
    assert findings.statements
    assert Mapper(Settings(), 0).map(findings) == findings
