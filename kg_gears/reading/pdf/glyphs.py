"""The words on a page, with their type and position, as PDFium gives them."""

from __future__ import annotations

import ctypes
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, repeat
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

_BOLD = re.compile(
    r"bold|black|heavy|demi|-medi(?!um)|cmbx|cmb\d|ssbx|sfbx|sfsx|[-.]bd?i?$|(?:lin\w+|biolinum)[to][bz]", re.I
)
_ITALIC = re.compile(r"ital|obli|slant|cmti|cmsl|sfti|[-.]b?it?$|lin\w+[to]i$", re.I)
_MONO = re.compile(r"mono(?!type)|courier|consol|menlo|typewriter|nimbusmon|cursor|cm\w?tt|sftt|txtt|t1xtt", re.I)
_MATH = re.compile(r"math|cmmi|cmb?sy|cmex|ms[ab]m|mt2?(?:[bm]i|sy|ex)|[tp]x(?:mi|sy|ex)|symbol", re.I)
# TeX's symbol fonts often come with no map to Unicode, and then their codes read as other characters.
_SYMBOLS = [
    (re.compile(r"MT2?[BM]I"), str.maketrans("./:;=Œ\x8d", "().,/[]")),
    (re.compile(r"MT2?SY"), str.maketrans("\0\x01\x0f!2CDIWfgj\x8e", "−·•→∈+=;:{}|†")),
]
_WORD = re.compile(r"[^ \t\r\n\xa0]+")
# PDFium's own sign for a hyphen at the end of a line.
_HYPHENS = {0x02: "-", 0xFFFE: "-"}
# Called for every character, and a plain address is several times cheaper than the library's typed pointer.
_object_at = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)(
    ctypes.cast(pdfium.FPDFText_GetTextObject, ctypes.c_void_p).value or 0
)


class Font(NamedTuple):
    bold: bool
    italic: bool
    mono: bool
    math: bool


@dataclass(slots=True)
class Word:
    """Characters in one font with no space among them. `y` is the baseline, and grows down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: Font
    spaced: bool


class Sheet(NamedTuple):
    """A page's words in the order of the file, turned upright. `unmapped` counts characters with no Unicode."""

    words: list[Word]
    top: float
    bottom: float
    unmapped: int


def read_sheet(page: pypdfium2.PdfPage) -> Sheet:
    """Text that runs across the page's main direction, such as a watermark or an archive's stamp, is left out."""
    text_page = page.get_textpage()
    handle, text = text_page.raw, _characters(text_page)
    objects = map(_object_at, repeat(ctypes.cast(handle, ctypes.c_void_p).value), range(len(text)))
    turned: dict[int, list[Word]] = {}
    box, matrix, name = pdfium.FS_RECTF(), pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    stop = unmapped = 0
    for address, run in groupby(objects):
        start, stop = stop, stop + len(list(run))
        if not address or not (found := list(_WORD.finditer(text, start, stop))):
            continue
        first = found[0].start()
        pdfium.FPDFText_GetMatrix(handle, first, matrix)
        size = pdfium.FPDFText_GetFontSize(handle, first)
        angle = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
        if abs(angle - round(angle)) > 0.1:
            continue
        turn = round(angle) % 4
        size = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
        name.value = b""
        pdfium.FPDFText_GetFontInfo(handle, first, name, len(name), None)
        font, symbols = _font(name.value)
        pdfium.FPDFText_GetCharOrigin(handle, first, x, y)
        baseline = (-y.value, x.value, y.value, -x.value)[turn]
        unmapped += (stop - start) * (pdfium.FPDFText_HasUnicodeMapError(handle, first) == 1)
        words = turned.setdefault(turn, [])
        for match in found:
            at = match.start()
            pdfium.FPDFText_GetLooseCharBox(handle, at, box)
            left = _along(box, turn)[0]
            pdfium.FPDFText_GetLooseCharBox(handle, match.end() - 1, box)
            spaced = text[at - 1 : at] in " \t\xa0"
            words.append(Word(match[0].translate(symbols), left, _along(box, turn)[1], baseline, size, font, spaced))
    text_page.close()
    weights = Counter({turn: sum(len(word.text) for word in words) for turn, words in turned.items()})
    turn = max(weights, key=weights.__getitem__, default=0)
    west, south, east, north = page.get_bbox()
    top, bottom = ((-north, -south), (west, east), (south, north), (-east, -west))[turn]
    return Sheet([word for word in turned.get(turn, ()) if top <= word.y <= bottom], top, bottom, unmapped)


def _characters(text_page: pypdfium2.PdfTextPage) -> str:
    """One character for each of PDFium's indices. Its own text skips some, which would shift the rest."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range()
    if len(text) == count:
        return text
    codes = map(pdfium.FPDFText_GetUnicode, repeat(text_page.raw), range(count))
    return "".join(chr(min(code, 0x10FFFF)) for code in codes)


def _along(box: pdfium.FS_RECTF, turn: int) -> tuple[float, float]:
    """Where a box starts and ends in the direction of writing."""
    if turn % 2:
        return (box.bottom, box.top) if turn == 1 else (-box.top, -box.bottom)
    return (-box.right, -box.left) if turn else (box.left, box.right)


@lru_cache(maxsize=256)
def _font(raw_name: bytes) -> tuple[Font, dict[int, str | int]]:
    name = raw_name.decode("latin-1").rpartition("+")[2]
    font = Font(*(bool(pattern.search(name)) for pattern in (_BOLD, _ITALIC, _MONO, _MATH)))
    symbols = next((table for pattern, table in _SYMBOLS if pattern.match(name)), {})
    return font, {**_HYPHENS, **symbols}
