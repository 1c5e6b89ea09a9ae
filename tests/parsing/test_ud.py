import random

import pytest

from kg_gears.errors import SourceError
from kg_gears.parsing import ud
from kg_gears.parsing.corenlp.tags import universal
from kg_gears.records import Token


def words(annotation):
    """Each word as form/tag/head/label, with heads counted from 1."""
    rows = [word.split("/") for word in annotation.split()]
    return [
        Token(form, 10 * i, 10 * i + len(form), form.lower(), universal(form, tag, dep), tag, int(head) - 1, dep)
        for i, (form, tag, head, dep) in enumerate(rows)
    ]


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        ("Ada/NNP/4/nsubj is/VBZ/4/cop in/IN/4/case Rome/NNP/0/root", "nsubj:is ROOT prep:is pobj:in"),
        (
            "she/PRP/4/nsubj is/VBZ/4/cop very/RB/4/advmod proud/JJ/0/root of/IN/6/case it/PRP/4/obl",
            "nsubj:is ROOT advmod:proud acomp:is prep:proud pobj:of",
        ),
        (
            "plans/NNS/4/nsubj:outer are/VBP/4/cop to/TO/4/mark go/VB/0/root",
            "nsubj:are ROOT aux:go xcomp:are",
        ),
        (
            "he/PRP/3/nsubj was/VBD/3/cop ill/JJ/0/root and/CC/5/cc died/VBD/3/conj",
            "nsubj:was ROOT acomp:was cc:was conj:was",
        ),
        (
            "works/VBZ/0/root at/IN/3/case IBM/NNP/1/obl or/CC/6/cc for/IN/6/case Intel/NNP/3/conj",
            "ROOT prep:works pobj:at cc:at conj:at pobj:for",
        ),
        ("made/VBN/0/root by/IN/3/case Zuse/NNP/1/obl", "ROOT agent:made pobj:by"),
        ("made/VBN/0/root by/IN/3/case 1950/CD/1/obl", "ROOT prep:made pobj:by"),
        ("won/VBD/0/root by/IN/3/mark cheating/VBG/1/advcl", "ROOT prep:won pcomp:by"),
        ("fell/VBD/0/root while/IN/3/mark running/VBG/1/advcl", "ROOT mark:running advcl:fell"),
        (
            "according/VBG/3/case to/IN/1/fixed Ada/NNP/4/obl won/VBD/0/root",
            "prep:won prep:according pobj:to ROOT",
        ),
        (
            "Ada/NNP/4/nmod:poss Byron/NNP/1/flat 's/POS/1/case notes/NNS/0/root",
            "compound:Byron poss:notes case:Byron ROOT",
        ),
        (
            "gave/VBD/0/root her/PRP/1/iobj it/PRP/1/obj back/RP/1/compound:prt",
            "ROOT dative:gave dobj:gave prt:gave",
        ),
        ("there/EX/2/expl are/VBP/0/root labs/NNS/2/nsubj", "expl:are ROOT attr:are"),
        (
            "it/PRP/3/expl is/VBZ/3/cop clear/JJ/0/root she/PRP/5/nsubj left/VBD/3/csubj",
            "nsubj:is ROOT acomp:is nsubj:left ccomp:is",
        ),
        ("became/VBD/0/root king/NN/1/xcomp", "ROOT attr:became"),
        ("made/VBD/0/root him/PRP/1/obj king/NN/1/xcomp", "ROOT dobj:made oprd:made"),
        (
            "house/NN/0/root she/PRP/3/nsubj lived/VBD/1/acl:relcl in/IN/3/obl",
            "ROOT nsubj:lived relcl:house prep:lived",
        ),
        ("22/CD/0/root June/NNP/1/compound 1910/CD/1/nmod:unmarked", "nummod:June ROOT nummod:June"),
        ("Yes/UH/0/root no/UH/0/root", "ROOT dep:Yes"),
    ],
)
def test_structure_and_labels_become_spacys(annotation, expected):
    tokens = ud.sentence(words(annotation), None).tokens
    assert " ".join(t.dep if t.head < 0 else f"{t.dep}:{tokens[t.head].text}" for t in tokens) == expected


def test_a_tree_keeps_function_tags_and_loses_empty_elements():
    brackets = "( (S (NP-SBJ (-NONE- *)) (VP (VB Go) (NP-TMP (NN today)))))"
    tree = ud.sentence(words("Go/VB/0/root today/NN/1/obl:tmod"), brackets).tree
    assert [(node.label, node.first) for node in tree.walk()] == [
        ("S", 0),
        ("VP", 0),
        ("VB", 0),
        ("NP-TMP", 1),
        ("NN", 1),
    ]


@pytest.mark.parametrize(
    ("brackets", "cause"),
    [("(S (VB Go)", "balanced"), ("(S (VB Go)))", "balanced"), ("Go", "balanced"), ("(S (VB Go) (RB on))", "2 words")],
)
def test_a_malformed_tree_is_refused(brackets, cause):
    with pytest.raises(SourceError, match=cause):
        ud.sentence(words("Go/VB/0/root"), brackets)


def test_a_tree_too_deep_to_walk_is_projected_instead():
    tree = ud.sentence(words("Go/VB/0/root"), "(S " * 2000 + "(VB Go)" + ")" * 2000).tree
    assert len(list(tree.walk())) < 5


@pytest.mark.parametrize("annotation", ["a/DT/2/det b/NN/1/dep", "a/NN/0/root b/NN/2/dep", "a/NN/0/root b/NN/9/dep"])
def test_dependencies_that_are_no_tree_are_refused(annotation):
    with pytest.raises(SourceError, match="not a tree"):
        ud.sentence(words(annotation), None)


def test_any_tree_stays_a_tree():
    rng = random.Random(0)
    forms = ["June/NNP", "22/CD", "such/JJ", "by/IN", "is/VBZ", "going/VBG", "made/VBN", "not/RB", ",/,", "and/CC"]
    labels = [
        "case",
        "case",
        "cop",
        "cop",
        "conj",
        "cc",
        "flat",
        "fixed",
        "mark",
        "nsubj:outer",
        "obl",
        "punct",
        "nmod",
    ]
    for _ in range(3000):
        size = rng.randint(1, 9)
        order = rng.sample(range(1, size + 1), size)
        heads = {i: rng.choice(order[:n]) if n else 0 for n, i in enumerate(order)}
        annotation = " ".join(f"{rng.choice(forms)}/{heads[i]}/{rng.choice(labels)}" for i in sorted(heads))
        sentence = ud.sentence(words(annotation), None)
        assert [token.dep for token in sentence.tokens].count("ROOT") == 1, annotation
        assert [tree.first for tree in sentence.tree.walk() if not tree.children] == list(range(size)), annotation
