"""Converts Universal Dependencies to spaCy's English scheme, which is the only one that later stages know."""

from __future__ import annotations

from collections.abc import Sequence

from kg_gears.parsing import penn
from kg_gears.parsing.projection import project
from kg_gears.parsing.ud.graph import nodes_of
from kg_gears.parsing.ud.labels import label_of
from kg_gears.parsing.ud.structure import STEPS
from kg_gears.records import Name, Sentence, Token

# A list read as one sentence can nest deeply enough to exhaust the stack of whatever walks its tree.
_MAX_DEPTH = 120


def sentence(words: Sequence[Token], tree: str | None, names: Sequence[Name] = ()) -> Sentence:
    """`words` have UD's labels and heads. `tree` is in Penn brackets; without one, a tree is projected."""
    nodes = nodes_of(words)
    for step in STEPS:
        for node in nodes:
            step(node)
    tokens = tuple(node.token._replace(head=node.head.i if node.head else -1, dep=label_of(node)) for node in nodes)
    own = penn.read_tree(tree, tokens) if tree else None
    return Sentence(tokens, own if own and penn.depth(own) <= _MAX_DEPTH else project(tokens), tuple(names))
