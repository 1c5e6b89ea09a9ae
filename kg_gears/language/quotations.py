"""Which parts of a text are someone's quoted words, however many sentences they run for."""

from __future__ import annotations

import re
from bisect import bisect_right

_BREAK = r"\n[^\S\n]*\n"
# The mark after a height in feet and inches opens nothing, even if a space has slipped in before it.
_NO_INCHES = r"(?<!\d['’′]\d )(?<!\d['’′]\d\d )(?<!\d['’′] \d )(?<!\d['’′] \d\d )"
_QUOTED = re.compile(
    # A speech of several paragraphs opens each, and closes only the last.
    rf'(?:“|``|(?<![\w.,!?]){_NO_INCHES}"(?=\S)).*?(?:[”"]|\'\'|(?={_BREAK})|\Z)'
    # An apostrophe looks like a single quote, so these must close after punctuation.
    rf"|(?<![\w.,!?])[‘'](?=[A-Z])(?:(?!{_BREAK}|\s[‘'][A-Z]|[^\W\d][’'](?![\w]))[^“\"]){{1,2000}}?[.,!?;—-][’'](?!\w)",
    re.DOTALL,
)


class Quotations:
    def __init__(self, text: str) -> None:
        self._edges = [edge for quotation in _QUOTED.finditer(text) for edge in quotation.span()]

    def __contains__(self, offset: int) -> bool:
        return self.around(offset) is not None

    def around(self, offset: int) -> tuple[int, int] | None:
        """The span, marks included, of the quotation that holds an offset."""
        i = bisect_right(self._edges, offset)
        return (self._edges[i - 1], self._edges[i]) if i % 2 else None
