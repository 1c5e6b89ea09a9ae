"""A dependency tree that can be rearranged."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Sequence

from kg_gears.errors import SourceError
from kg_gears.records import Token


class Node:
    def __init__(self, i: int, token: Token) -> None:
        self.i, self.token = i, token
        self.lower, self.pos, self.tag, self.dep = token.text.lower(), token.pos, token.tag, token.dep
        self.head: Node | None = None
        self.children: list[Node] = []

    @property
    def base(self) -> str:
        """The label without its subtype: nsubj for nsubj:pass."""
        return self.dep.partition(":")[0]

    def having(self, *deps: str) -> list[Node]:
        """The children with one of these labels, or a subtype of one, in reading order."""
        return [child for child in self.children if child.dep in deps or child.base in deps]

    def attach(self, head: Node | None, dep: str | None = None) -> None:
        if self.head:
            self.head.children.remove(self)
        if head:
            insort(head.children, self, key=lambda node: node.i)
        self.head, self.dep = head, dep or self.dep

    def yield_to(self, child: Node, dep: str, moving: Iterable[Node]) -> None:
        """Puts `child` in this node's place, with the `moving` dependents, and this node under it as `dep`."""
        for dependent in list(moving):
            if dependent is not child:
                dependent.attach(child)
        child.attach(self.head, self.dep)
        self.attach(child, dep)


def nodes_of(words: Sequence[Token]) -> list[Node]:
    """Any root after the first becomes its dependent."""
    nodes = [Node(i, word) for i, word in enumerate(words)]
    reached = [node for node in nodes if node.token.head < 0][:1]
    for node in nodes if reached else ():
        if 0 <= node.token.head < len(nodes):
            node.attach(nodes[node.token.head])
        elif node.token.head < 0 and node is not reached[0]:
            node.attach(reached[0], "dep")
    for node in reached:
        reached.extend(node.children)
    if not nodes or len(reached) < len(nodes):
        opening = " ".join(word.text for word in words[:8])
        raise SourceError(f"The dependencies of {opening!r} are not a tree. Give each word a head leading to the root.")
    return nodes
