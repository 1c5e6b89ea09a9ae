"""Reads a constituency tree from Penn Treebank brackets."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kg_gears.errors import SourceError
from kg_gears.records import Token, Tree

# A word, an opening bracket with its label, or a closing one. CoreNLP's words may hold no-break spaces.
_PART = re.compile(r"\(([^\s()]+)\s+[^\s()][^()]*\)|\(\s*([^\s()]*)|\)", re.ASCII)
_WRAPPERS = ("", "ROOT", "TOP")


def read_tree(brackets: str, tokens: Sequence[Token]) -> Tree:
    """The tree without its ROOT and its empty elements. Function tags stay, as in NP-TMP."""
    stack: list[tuple[str, list[Tree]]] = [("", [])]
    count = 0
    for part in _PART.finditer(brackets):
        tag, label = part.groups()
        if label is not None:
            stack.append((label, []))
        elif tag is None:
            label, children = stack.pop()
            if not stack:
                break
            if children:
                stack[-1][1].append(Tree(label, children[0].first, children[-1].stop, tuple(children)))
        elif tag != "-NONE-":
            stack[-1][1].append(Tree(tokens[count].tag if count < len(tokens) else tag, count, count + 1))
            count += 1
    if len(stack) != 1 or len(stack[0][1]) != 1:
        raise SourceError(f"The tree {brackets[:60]!r} is not one balanced pair of brackets. Mend it.")
    if count != len(tokens):
        raise SourceError(f"The tree {brackets[:60]!r} has {count} words, but its sentence {len(tokens)}. Mend it.")
    tree = stack[0][1][0]
    while tree.label in _WRAPPERS and len(tree.children) == 1:
        tree = tree.children[0]
    if not tree.children:
        return Tree("FRAG", 0, 1, (tree,))
    return tree._replace(label="FRAG") if tree.label in _WRAPPERS else tree


def depth(tree: Tree) -> int:
    level, levels = [tree], 0
    while level:
        level, levels = [child for node in level for child in node.children], levels + 1
    return levels
