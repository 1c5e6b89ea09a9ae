"""Reads CoreNLP's protobuf output, the only one that has a triple's confidence."""

from __future__ import annotations

import io
from functools import cache
from typing import Any

from kg_gears.errors import ModelError

# The fields of CoreNLP.proto that are read here: name, number, and type. A field that holds messages is repeated.
_MESSAGES = {
    "Document": [("sentences", 2, "Sentence")],
    "Sentence": [("tokens", 1, "Token"), ("triples", 14, "Triple")],
    "Token": [("word", 1, "string"), ("tag", 2, "string"), ("start", 74, "uint32"), ("end", 75, "uint32")],
    "Triple": [
        ("gloss", 2, "string"),
        ("confidence", 4, "double"),
        ("subject", 13, "Location"),
        ("relation", 14, "Location"),
        ("object", 15, "Location"),
    ],
    "Location": [("index", 2, "uint32")],
}


def read(answer: bytes) -> Any:
    document = document_class()
    from google.protobuf.proto import parse_length_prefixed

    return parse_length_prefixed(document, io.BytesIO(answer))


@cache
def document_class() -> Any:
    try:
        from google.protobuf import descriptor_pb2, message_factory
    except ImportError:
        raise ModelError(
            'The extractor openie needs an extra. In the kg-gears folder, run: pip install ".[openie]"'
        ) from None
    schema = descriptor_pb2.FileDescriptorProto(name="corenlp.proto")
    for message, fields in _MESSAGES.items():
        described = schema.message_type.add(name=message)
        for name, number, kind in fields:
            if kind in _MESSAGES:
                described.field.add(name=name, number=number, type_name=kind, label="LABEL_REPEATED")
            else:
                described.field.add(name=name, number=number, type=f"TYPE_{kind.upper()}", label="LABEL_OPTIONAL")
    return message_factory.GetMessages([schema])["Document"]
