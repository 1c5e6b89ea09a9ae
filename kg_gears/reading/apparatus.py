"""Finds the captions and reference lists that no markup points out, by their wording."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

_BACK_MATTER = re.compile(
    r"(?:(?:\d+|[ivx]+)[.)]?\s+)?(?:(?:notes and |list of )?references(?: cited| and notes)?|reference list"
    r"|(?:select(?:ed)? )?bibliography|(?:works|literature) cited|further reading|external links|footnotes|endnotes)"
    r"[:.]?",
    re.IGNORECASE,
)
_CAPTION = re.compile(
    r"\s*(?:(?:Figure|Fig\.|FIG\.|Table|TABLE) S?\d+(?:\.\d+)*(?:[.:]| [|–—-])\s+[A-Z(]|\[Illustration)"
)
_DATED = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?://|\bdoi\b", re.IGNORECASE)
_ENTRY = re.compile(
    r"\A\W*(?:\d+[\].)]|(?:[a-z]+ )*[\w'’-]+(?:, [A-Z]| [A-Z]{1,3}[ ,.])|[A-Z]\. )|(?:\. |\()[12]\d{3}[a-z]?[.)]"
)
_LONGEST_ENTRY = 600  # Characters, unless the paragraph opens as an entry does and so may be a whole list.


def opens_references(heading: str) -> bool:
    """Whether this heading stands over a list of references, links or notes."""
    return bool(_BACK_MATTER.fullmatch(heading.strip(" \t\r\n#=-*_")))


def are_apparatus(paragraphs: Iterable[str]) -> Iterator[bool]:
    """For each paragraph, whether it is a caption, a line such as "References", or an entry below one.

    A table of contents has that line too, so only what reads as a reference goes with it.
    """
    entries: int | None = None
    for text in paragraphs:
        first, *rest = text.strip().splitlines() or [""]
        if opens_references(first):
            entries, text = 0, " ".join(rest)
            if not text.strip("=- "):
                yield True
                continue
        if entries is not None:
            is_entry = _DATED.search(text) and (_ENTRY.search(text) or (entries and len(text) < _LONGEST_ENTRY))
            entries = entries + 1 if is_entry else None
        yield entries is not None or bool(_CAPTION.match(text))
