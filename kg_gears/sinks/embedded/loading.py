"""Streams the property graph into a new database."""

from __future__ import annotations

import marshal
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import ladybug

from kg_gears.ledger.graph import Graph
from kg_gears.ledger.nodes import Node, Property
from kg_gears.mapping.schema import Schema
from kg_gears.sinks.embedded.tables import LABELS, TEXT, Ends, Table, Tables, class_labels, mark, quoted
from kg_gears.sinks.whole_file import UNITS

_ROWS_PER_BATCH = 10_000
# Neo4j's names for what the engine has under others.
_MACROS = (
    "type(x) AS label(x)",
    "toString(x) AS CAST(x AS STRING)",
    "toInteger(x) AS CAST(x AS INT64)",
    "toFloat(x) AS CAST(x AS DOUBLE)",
    "split(x, y) AS string_split(x, y)",
)
# The ids of an edge's ends, or none for a node, and the properties.
_Row = tuple[tuple[str, ...], dict[str, Property]]


def load(graph: Graph, schema: Schema | None, path: Path) -> None:
    """A column's type shows only after its last value, so the rows wait in a file until all have been seen."""
    tables = Tables(schema)
    with tempfile.TemporaryFile(dir=path.parent) as file:
        spool = _Spool(file)
        for label in UNITS:
            for kg_id in graph.units(label):
                for node in graph.nodes(label, kg_id):
                    _add(node, tables, spool)
        with ladybug.Database(path) as database, ladybug.Connection(database) as connection:
            definitions = [*(table.definition() for table in tables.all()), *(f"CREATE MACRO {it}" for it in _MACROS)]
            connection.execute("; ".join(["BEGIN TRANSACTION", *definitions, "COMMIT"]))
            for table in tables.all():
                for ends in table.ends or [()]:
                    for rows in spool.batches(table, ends):
                        connection.execute(*_copy(table, ends, rows))
            connection.execute("CHECKPOINT")


class _Spool:
    """Rows by their table, in batches on disk."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._waiting: defaultdict[tuple[str, Ends], list[_Row]] = defaultdict(list)
        self._spans: defaultdict[tuple[str, Ends], list[tuple[int, int]]] = defaultdict(list)

    def add(self, table: Table, ends: Ends, row: _Row) -> None:
        table.fit(row[1])
        rows = self._waiting[table.name, ends]
        rows.append(row)
        if len(rows) == _ROWS_PER_BATCH:
            self._spans[table.name, ends].append((self._file.tell(), self._file.write(marshal.dumps(rows))))
            rows.clear()

    def batches(self, table: Table, ends: Ends) -> Iterator[list[_Row]]:
        for start, size in self._spans[table.name, ends]:
            self._file.seek(start)
            yield marshal.loads(self._file.read(size))
        if rest := self._waiting.pop((table.name, ends), None):
            yield rest


def _add(node: Node, tables: Tables, spool: _Spool) -> None:
    labels = [node.ref.label, *class_labels(node.labels)]
    properties = node.properties | {"kg_id": node.ref.kg_id, LABELS: labels} | {mark(label): True for label in labels}
    spool.add(tables.nodes[node.ref.label], (), ((), properties))
    for edge in node.edges:
        table, ends = tables.edge(edge.type), (edge.start.label, edge.end.label)
        if ends not in table.ends:
            table.ends.append(ends)
        spool.add(table, ends, ((edge.start.kg_id, edge.end.kg_id), dict(edge.properties)))


def _copy(table: Table, ends: Ends, rows: list[_Row]) -> tuple[str, dict[str, Any]]:
    """Values travel as parameters, since the engine's CSV cannot tell "" from null, nor quote a list's members."""
    columns: list[tuple[str, list[Any]]] = [(TEXT, [ids[end] for ids, _ in rows]) for end in range(len(ends))]
    columns += [(kind or TEXT, _values(rows, name, kind)) for name, kind in table.columns.items()]
    # Each value costs time on its way in, so a column that has only one sends it once.
    varying = {"n": list(range(len(rows)))} if all(_is_uniform(values) for _, values in columns) else {}
    parameters: dict[str, Any] = {}
    returned = []
    for number, (kind, values) in enumerate(columns):
        name = f"c{number}"
        if not _is_uniform(values):
            varying[name], given = values, f"row.{name}"
        elif values[0] is None:
            given = "NULL"
        else:
            parameters[name], given = values[0], f"${name}"
        returned.append(f"CAST({given} AS {kind}) AS {name}")
    parameters["rows"] = [dict(zip(varying, values, strict=True)) for values in zip(*varying.values(), strict=True)]
    between = f" (from='{ends[0]}', to='{ends[1]}')" if ends else ""
    return f"COPY {quoted(table.name)} FROM (UNWIND $rows AS row RETURN {', '.join(returned)}){between}", parameters


def _values(rows: list[_Row], name: str, kind: str | None) -> list[Any]:
    values: list[Any] = [properties.get(name) for _, properties in rows]
    convert = {TEXT: str, "DOUBLE": float}.get(kind or "")
    return [None if value is None else convert(value) for value in values] if convert else values


def _is_uniform(values: list[Any]) -> bool:
    return values.count(values[0]) == len(values)
