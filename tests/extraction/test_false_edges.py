"""Sentences that have the words of a statement and do not make it."""

import pytest


@pytest.fixture
def edges(analyse):
    def edges(text):
        statements = analyse(text).statements
        spans = ((s.predicate, s.subject, s.object) for s in statements if s.predicate != "isA")
        return {(predicate, text[a.start : a.end], text[b.start : b.end]) for predicate, a, b in spans}

    return edges


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee and Bob Ray were born in Paris and Rome.",
        "Ann Lee and Bob Ray married Carl Fox and Dina Roy.",
        "Father Brown married John Smith and Mary Jones.",
        "Sam Green is marrying Jane Doe next year.",
        "Sam Green joins Intel next month.",
        "Intel is acquiring Nvidia.",
        "Nvidia is being acquired by Intel.",
        "Ann Lee died before she joined AMD.",
        "Tom Bell was born in Ohio, which is untrue.",
        "Tom Bell was born in Ohio, but that is not true.",
        "Myth: Albert Einstein worked at NASA.",
        "The newspaper falsely confirmed that Intel acquired Nvidia.",
        "Ann Lee received the Nobel Prize on behalf of Bob Ray.",
        "Under no circumstances did Mary Keller work for IBM.",
        "Sony is hardly a subsidiary of Toshiba.",
        "Mary Keller is the alleged founder of Zilog.",
        "Mary Keller is a future employee of Google.",
        "Mary Keller, a prospective student at Harvard University, sings.",
        "Provided that regulators agree, Intel acquires Zilog in March 2031.",
        "Pending approval, Intel acquires Zilog.",
        "Intel all but acquired Zilog.",
        "In Smith's view, Intel acquired Zilog.",
        "In an alternate history, IBM bought Microsoft in 1986.",
        "In her dream, Mary Keller worked at NASA.",
        "In the novel, Microsoft acquires Nintendo.",
    ],
)
def test_no_edge(edges, text):
    assert edges(text) == set()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Ann Lee and Bob Ray were born in Paris and Rome respectively.",
            {("bornIn", "Ann Lee", "Paris"), ("bornIn", "Bob Ray", "Rome")},
        ),
        ("Ann Lee and Bob Ray were born in Paris.", {("bornIn", "Ann Lee", "Paris"), ("bornIn", "Bob Ray", "Paris")}),
        ("Ann Lee is working at Intel.", {("worksAt", "Ann Lee", "Intel")}),
        ("Ann Lee retired before Intel acquired Nvidia.", {("acquiredBy", "Nvidia", "Intel")}),
        (
            "Gaius Verus was born in 44 BC in Rome.",
            {("bornIn", "Gaius Verus", "Rome"), ("birthDate", "Gaius Verus", "44 BC")},
        ),
        ("Konrad Zuse worked for Henschel.", {("worksAt", "Konrad Zuse", "Henschel")}),
    ],
)
def test_their_neighbours_keep_their_edges(edges, text, expected):
    assert edges(text) == expected


@pytest.mark.parametrize(
    ("text", "subject", "object_"),
    [
        ('"Mr Elliot!" repeated Anne.', "Anne", "Mr Elliot"),
        ('She made only this cautious reply:--"Elizabeth! I do not know."', "She", "only this cautious reply"),
        ("She wished him not so near her.", "She", "him not so near her"),
        ("Howard Aiken designed the Harvard Mark I. He did not build it.", "Howard Aiken", "the Harvard Mark I"),
        (
            "Grace Hopper programmed the Harvard Mark I. She later joined Remington Rand.",
            "Grace Hopper",
            "the Harvard Mark I",
        ),
    ],
)
def test_the_arguments_are_those_that_the_sentence_means(analyse, text, subject, object_):
    fact = analyse(text, resolver="none").facts[0]
    assert (fact.subject.text, fact.object.text, fact.negated) == (subject, object_, False)
