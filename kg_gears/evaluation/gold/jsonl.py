"""JSON Lines: one text a line, with labels for any of the tasks."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from kg_gears.evaluation.clusters import Span
from kg_gears.evaluation.gold.json_values import checked, decoded, each, field, index, span
from kg_gears.evaluation.gold.lines import Malformed, at, numbered
from kg_gears.evaluation.gold.records import GapName, GoldFact, GoldSentence, GoldText, GoldWord, OpenTuple, Task
from kg_gears.evaluation.gold.trees import check_heads, check_tree

Json = dict[str, Any]

_TASKS: dict[str, Task] = {"clusters": "pronouns", "pronoun": "gap", "tuples": "triples", "facts": "statements"}


def read(path: Path) -> Iterator[tuple[int, GoldText]]:
    for number, line in numbered(path):
        if line.strip():
            with at(path, number):
                yield number, _labelled(_record(line.strip()))


def _record(line: str) -> Json:
    try:
        record, end = decoded(line)
    except json.JSONDecodeError as error:
        raise Malformed(f"It is not JSON ({error.msg}, column {error.colno}). Write one object a line.") from None
    if end < len(line):
        raise Malformed(f"More follows the JSON value, at column {end + 1}. Write one object a line.")
    return checked(record, dict, "the line")


def _labelled(record: Json) -> GoldText:
    gold = GoldText(
        id=str(record["id"]) if type(record.get("id")) is int else field(record, "id", str),
        text=field(record, "text", str),
        tasks=tuple(task for key, task in _TASKS.items() if record.get(key) is not None),
        genre=field(record, "genre", str, "") or None,
        noncommercial=field(record, "noncommercial", bool, False),
        partial=field(record, "partial", bool, False),
        sparse=field(record, "sparse", bool, False),
    )
    size = len(gold.text)
    if not gold.tasks:
        raise Malformed('The text has no labels. Add "clusters", "pronoun" and "names", "tuples", or "facts".')
    if record.get("sentences"):
        gold = replace(gold, sentences=tuple(_sentence(it, size) for it in each(record, "sentences", dict)))
    if record.get("non_anaphoric"):
        gold = replace(gold, non_anaphoric=tuple(_mention(it, gold.text) for it in each(record, "non_anaphoric", list)))
    if "pronouns" in gold.tasks:
        gold = replace(gold, clusters=_groups(record, "clusters", gold.text))
    if "gap" in gold.tasks:
        names = (_name(name, gold.text) for name in each(record, "names", dict))
        gold = replace(gold, pronoun=_mention(field(record, "pronoun", list), gold.text), names=tuple(names))
    if "triples" in gold.tasks:
        gold = replace(gold, tuples=tuple(map(_tuple, each(record, "tuples", dict))))
    if "statements" in gold.tasks:
        entities = _groups(record, "entities", gold.text)
        facts = (_fact(fact, len(entities)) for fact in each(record, "facts", dict))
        gold = replace(gold, entities=entities, facts=tuple(facts))
    return gold


def _groups(record: Json, key: str, text: str) -> tuple[tuple[Span, ...], ...]:
    return tuple(tuple(_mention(it, text) for it in each(group, "mentions", list)) for group in each(record, key, dict))


def _mention(value: list[Any], text: str) -> Span:
    start, end = span(value, len(text))
    # The usual sign of a text edited after it was labelled, or of offsets that count bytes.
    if (words := text[start:end]) != words.strip():
        raise Malformed(f"{value} is {words!r}, with space at an end. Count code points in the text as it is now.")
    return start, end


def _sentence(record: Json, size: int) -> GoldSentence:
    words = []
    for word in each(record, "words", list):
        if [*map(type, word)] != [int, int, str, str, str, int, str]:
            raise Malformed(f"A word is {word}. Give [start, end, lemma, UPOS, XPOS, head, relation].")
        span(word[:2], size)
        words.append(GoldWord(*word))
    check_heads(words)
    tree = field(record, "tree", str, "")
    return GoldSentence(tuple(words), check_tree(tree, words) if tree else None)


def _name(record: Json, text: str) -> GapName:
    return GapName(_mention(field(record, "span", list), text), field(record, "corefers", bool))


def _tuple(record: Json) -> OpenTuple:
    return OpenTuple(field(record, "relation", str), tuple(each(record, "arguments", str)))


def _fact(record: Json, entities: int) -> GoldFact:
    subject, target = index(record, "subject", entities), index(record, "object", entities)
    return GoldFact(subject, field(record, "property", str), target, field(record, "cross_sentence", bool, False))
