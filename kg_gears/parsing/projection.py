"""Builds a Penn-style constituency tree from spaCy's dependencies.

It aims at the shapes that Hobbs's search depends on: the subject beside the VP under S, subordinate clauses under
SBAR, a noun's postmodifiers outside its base NP, and conjuncts as sisters.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from kg_gears.language.lexicon import TIME_NOUNS
from kg_gears.language.words import SUBJECTS
from kg_gears.records import Token, Tree

# A dependent deeper than this joins an ancestor, so that no input can exhaust the stack.
_MAX_DEPTH = 60
_NOMINAL_ROLES = {"nsubj", "nsubjpass", "dobj", "pobj", "attr", "appos", "expl", "poss", "npadvmod"}
_INSIDE_BASE = {"compound", "det", "predet", "amod", "nummod", "nmod", "quantmod"}
_VERB_GROUP = {"aux", "auxpass", "neg"}
_SUBORDINATE = {"ccomp", "advcl", "relcl", "acl", "pcomp", "csubj", "csubjpass"}
_PHRASE_OF = {"ADP": "PP", "SCONJ": "PP", "ADJ": "ADJP", "ADV": "ADVP", "INTJ": "INTJ"}


def project(tokens: Sequence[Token]) -> Tree:
    projector = _Projector(tokens)
    tree = projector.phrase(projector.root)
    return tree if tree.children else _node("FRAG", [tree])


@lru_cache(maxsize=10_000)
def _leaf(tag: str, i: int) -> Tree:
    """Sentences share these, which saves time and memory."""
    return Tree(tag, i, i + 1)


@lru_cache(maxsize=10_000)
def _over_leaf(label: str, leaf: Tree) -> Tree:
    return Tree(label, leaf.first, leaf.stop, (leaf,))


def _node(label: str, children: list[Tree]) -> Tree:
    if len(children) == 1 and not children[0].children:
        return _over_leaf(label, children[0])
    return Tree(label, children[0].first, children[-1].stop, tuple(children))


def _projective_heads(tokens: Sequence[Token]) -> list[int]:
    """Heads under which every subtree is contiguous: a dependent cut off from its head moves up."""
    heads = [token.head for token in tokens]

    def depth(i: int) -> int:
        return 0 if heads[i] < 0 else depths[heads[i]] + 1

    def dominates(head: int, i: int) -> bool:
        while i >= 0 and i != head:
            i = heads[i]
        return i == head

    children: list[list[int]] = [[] for _ in tokens]
    for i, head in enumerate(heads):
        if head >= 0:
            children[head].append(i)
    depths, order = [0] * len(tokens), [heads.index(-1)]
    for i in order:
        if depth(i) > _MAX_DEPTH:
            heads[i] = heads[heads[i]]
        depths[i] = depth(i)
        order.extend(children[i])
    while _has_crossing(heads, order):
        for i in order[1:]:
            while not all(dominates(heads[i], j) for j in range(min(i, heads[i]) + 1, max(i, heads[i]))):
                heads[i] = heads[heads[i]]
    return heads


def _has_crossing(heads: list[int], order: list[int]) -> bool:
    """`order` lists each word after its head."""
    first, last, size = list(range(len(heads))), list(range(len(heads))), [1] * len(heads)
    for i in reversed(order[1:]):
        if last[i] - first[i] + 1 != size[i]:
            return True
        head = heads[i]
        first[head], last[head] = min(first[head], first[i]), max(last[head], last[i])
        size[head] += size[i]
    return False


class _Projector:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.left: list[list[int]] = [[] for _ in tokens]
        self.right: list[list[int]] = [[] for _ in tokens]
        self._with_subject: set[int] = set()
        for i, head in enumerate(_projective_heads(tokens)):
            if tokens[i].dep in SUBJECTS or tokens[i].dep == "expl":
                self._with_subject.add(head)
            if head < 0:
                self.root = i
            else:
                (self.left if i < head else self.right)[head].append(i)

    def phrase(self, i: int) -> Tree:
        token = self.tokens[i]
        alone = not self.left[i] and not self.right[i]
        if alone and (token.dep in _INSIDE_BASE or token.dep in _VERB_GROUP or token.tag in ("PRP$", "WP$")):
            return self._word(i)
        if i in self._with_subject or (token.pos in ("VERB", "AUX") and token.dep not in ("prep", "amod", "compound")):
            return self._clause(i)
        if token.dep in _NOMINAL_ROLES or token.pos in ("NOUN", "PROPN", "PRON", "NUM"):
            return self._noun_phrase(i)
        label = "PP" if token.dep in ("prep", "agent") else _PHRASE_OF.get(token.pos, "X")
        if alone and label in ("PP", "X"):
            return self._word(i)
        return _node(label, [*self._phrases(self.left[i]), self._word(i), *self._phrases(self.right[i])])

    def _word(self, i: int) -> Tree:
        return _leaf(self.tokens[i].tag, i)

    def _phrases(self, dependents: list[int]) -> list[Tree]:
        return [self.phrase(i) for i in dependents]

    def _split_conjuncts(self, dependents: list[int]) -> tuple[list[int], list[int]]:
        """A head's own right dependents, and those from its first conjunction or conjunct on."""
        deps = [self.tokens[i].dep for i in dependents]
        if "conj" not in deps:
            return dependents, []
        cut = deps.index("conj")
        while cut and deps[cut - 1] in ("cc", "punct"):
            cut -= 1
        return dependents[:cut], dependents[cut:]

    def _coordinate(self, first: Tree, rest: list[int]) -> Tree:
        """Dependencies chain conjuncts, each under the one before; constituents make them sisters."""
        members = [first]
        for i in rest:
            tree = self.phrase(i)
            if first.label == "VP" and tree.label == "S" and len(tree.children) == 1:
                tree = tree.children[0]
            chained = tree.label == first.label and self._split_conjuncts(self.right[i])[1]
            members.extend(tree.children if chained else [tree])
        return _node(first.label, members) if rest else first

    def _noun_phrase(self, i: int) -> Tree:
        token = self.tokens[i]
        own, conjuncts = self._split_conjuncts(self.right[i])
        base: list[Tree] = []
        for j in self.left[i]:
            tree = self.phrase(j)
            # A base NP is flat: "the New York subway" has no NP "New York".
            flat = self.tokens[j].dep in _INSIDE_BASE and tree.label == "NP"
            base.extend([word for word in tree.walk() if not word.children] if flat else [tree])
        base.append(self._word(i))
        while own and self.tokens[own[0]].dep in ("case", "nummod", "compound"):
            base.append(self.phrase(own[0]))
            own = own[1:]
        tree = _node("WHNP" if base[0].label in ("WP", "WDT", "WP$") else "NP", base)
        if own:
            tree = _node(tree.label, [tree, *self._phrases(own)])
        tree = self._coordinate(tree, conjuncts)
        temporal = token.dep == "npadvmod" and token.lemma.lower() in TIME_NOUNS
        return tree._replace(label="NP-TMP") if temporal else tree

    def _clause(self, i: int) -> Tree:
        left, (own, conjuncts) = self.left[i], self._split_conjuncts(self.right[i])
        closing: list[int] = []
        tail = conjuncts or own
        while tail and self.tokens[tail[-1]].dep == "punct":
            tail, closing = tail[:-1], [tail[-1], *closing]
        own, conjuncts = (own, tail) if conjuncts else (tail, [])
        group = len(left)
        while (
            group and self.tokens[left[group - 1]].dep in (*_VERB_GROUP, "advmod") and not self._opens(left[group - 1])
        ):
            group -= 1
        # An inverted subject ("said Booth") stays out of the VP.
        inverted = next((k for k, j in enumerate(own) if self.tokens[j].dep in SUBJECTS), len(own))
        verb = _node("VP", [*self._phrases(left[group:]), self._word(i), *self._phrases(own[:inverted])])
        clausal = inverted < len(own) or not self._with_subject.isdisjoint(conjuncts)
        if not clausal:
            verb, conjuncts = self._coordinate(verb, conjuncts), []
        opening = self._opening(i, left[:group])
        if self.tokens[i].dep == "acl" and not left and not closing and not conjuncts and inverted == len(own):
            return verb
        body = _node("S", [*self._phrases(left[opening:group]), verb, *self._phrases(own[inverted:])])
        body = self._coordinate(body, conjuncts)
        clause = _node("S", [*body.children, *self._phrases(closing)])
        if opening:
            return _node("SBAR", [*self._phrases(left[:opening]), clause])
        bare_complement = self.tokens[i].dep == "relcl" or (self.tokens[i].dep == "ccomp" and self.tokens[i].head < i)
        return _node("SBAR", [clause]) if bare_complement else clause

    def _opening(self, i: int, before_verb: list[int]) -> int:
        """How many of a clause's first dependents stand in its SBAR: up to "that", "when" or "in which"."""
        if self.tokens[i].dep not in _SUBORDINATE:
            return 0
        return next((k + 1 for k, j in enumerate(before_verb) if self._opens(j)), 0)

    def _opens(self, i: int) -> bool:
        token = self.tokens[i]
        inside = self.right[i] if token.dep == "prep" else self.left[i]
        return token.dep == "mark" or any(self.tokens[j].tag.startswith("W") for j in (i, *inside[:1]))
