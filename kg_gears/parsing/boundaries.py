"""Keeps spaCy from starting a sentence where none can start, as it does in formulas and after "ssp.)"."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Each match ends where a token starts that goes on with its sentence.
_GOES_ON = re.compile(r"(?<=\S) ?(?=[,;=])|= |\.\) (?=[a-z]{2})|\b(?:et al|i\.e|e\.g|cf|vs)\.,? (?=[(\[a-z\d])")


def bounded(doc: Doc, text: str) -> Doc:
    """`doc` is `text`, not parsed yet."""
    if offsets := {match.end() for match in _GOES_ON.finditer(text)}:
        for index, offset in enumerate(doc.to_array("IDX").tolist()):
            if index and offset in offsets:
                doc[index].is_sent_start = False
    return doc
