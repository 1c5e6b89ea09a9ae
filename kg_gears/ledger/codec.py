"""Records to JSON and back, led by their annotations, so that a new field with a default needs no migration."""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from kg_gears.records import Analysis, Name, Sentence, Token, Tree

T = TypeVar("T")


def dumps(value: object) -> str:
    """The same JSON for equal values. Fields at their defaults are left out."""
    return _ENCODER.encode(value)


def loads(kind: type[T], text: str | bytes) -> T:
    return cast(T, _decoder(cast(Any, kind))(json.loads(text)))


def _fields(record: Any) -> dict[str, object]:
    return {name: value for name, default in _defaults(record.__class__) if (value := getattr(record, name)) != default}


_ENCODER = json.JSONEncoder(default=_fields, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in fields(kind)]


@cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    if isinstance(kind, type) and is_dataclass(kind):
        # Made on first use, since a record may hold one of its own kind.
        decoders = cache(lambda: {name: _decoder(hint) for name, hint in get_type_hints(kind).items()})

        def decode(data: dict[str, Any]) -> Any:
            of = decoders()
            return kind(**{name: of[name](value) for name, value in data.items()})

        return decode
    if get_origin(kind) is tuple:
        item = _decoder(get_args(kind)[0])
        return lambda data: tuple(map(item, data))
    if get_origin(kind) is Mapping:
        entry = _decoder(get_args(kind)[1])
        return lambda data: {key: entry(value) for key, value in data.items()}
    if get_origin(kind) in (UnionType, Union):
        (present,) = (_decoder(option) for option in get_args(kind) if option is not NoneType)
        return lambda data: None if data is None else present(data)
    return lambda data: data


def pack(analysis: Analysis) -> bytes:
    """An analysis by columns of small, repetitive values, which compress far better than rows."""
    tokens, trees, position = [], [], 0
    for sentence in analysis.sentences:
        for index, (text, start, end, lemma, pos, tag, head, dep) in enumerate(sentence.tokens):
            tidied = None if text == analysis.text[start:end] else text
            stem = None if lemma == text else lemma
            tokens.append((start - position, end - start, tidied, stem, pos, tag, head - index, dep))
            position = end
        first = 0
        for tree in sentence.tree.walk():
            trees.append((tree.label, tree.first - first, tree.stop - tree.first, len(tree.children)))
            first = tree.first
    sentences = [(len(sentence.tokens), sentence.names) for sentence in analysis.sentences]
    columns = [list(zip(*rows, strict=True)) for rows in (tokens, trees)]
    return zlib.compress(dumps([analysis.text, sentences, *columns]).encode())


def unpack(packed: bytes) -> Analysis:
    text, sizes, token_columns, tree_columns = json.loads(zlib.decompress(packed))
    token_rows, tree_rows = zip(*token_columns, strict=True), zip(*tree_columns, strict=True)
    sentences, end = [], 0
    for size, names in sizes:
        tokens = []
        for index in range(size):
            gap, length, tidied, stem, pos, tag, head, dep = next(token_rows)
            start, end = end + gap, end + gap + length
            word = text[start:end] if tidied is None else tidied
            tokens.append(Token(word, start, end, word if stem is None else stem, pos, tag, head + index, dep))
        sentences.append(Sentence(tuple(tokens), _tree(tree_rows), tuple(Name(*name) for name in names)))
    return Analysis(text, tuple(sentences))


def _tree(rows: Iterator[tuple[Any, ...]]) -> Tree:
    """The next tree in `rows`. It does not recurse, because a long list can parse to a very deep tree."""
    unfinished: list[tuple[str, int, int, int, list[Tree]]] = []
    first = 0
    while True:
        label, step, width, count = next(rows)
        first += step
        unfinished.append((label, first, first + width, count, []))
        while len(unfinished[-1][4]) == unfinished[-1][3]:
            label, start, stop, _, children = unfinished.pop()
            tree = Tree(label, start, stop, tuple(children))
            if not unfinished:
                return tree
            unfinished[-1][4].append(tree)
