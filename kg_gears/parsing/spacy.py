"""The default parser: spaCy's dependencies, with constituency trees projected from them."""

from __future__ import annotations

from functools import cache, cached_property
from importlib.metadata import version
from typing import TYPE_CHECKING

from kg_gears.errors import ModelError
from kg_gears.fingerprints import fingerprint, rules
from kg_gears.parsing import spacy_model
from kg_gears.parsing.projection import project
from kg_gears.parsing.tidying import Chunk, chunks
from kg_gears.progress import report_offset
from kg_gears.records import Analysis, Name, Sentence, Token
from kg_gears.settings import Settings

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Span


class SpacyParser:
    def __init__(self, settings: Settings) -> None:
        self._model = settings.spacy_model

    @cached_property
    def fingerprint(self) -> str:
        release = version("spacy").split(".")[:2]
        return fingerprint("spacy", release, spacy_model.identity(self._model), rules("parsing"))

    def parse(self, text: str) -> Analysis:
        sentences: list[Sentence] = []
        pairs = ((chunk.text, chunk) for chunk in chunks(text))
        for doc, chunk in _load(self._model).pipe(pairs, as_tuples=True, batch_size=32):
            sentences.extend(filter(None, (_sentence(span, chunk) for span in doc.sents)))
            report_offset(chunk.ends[-1])
        return Analysis(text, tuple(sentences))


@cache
def _load(model: str) -> Language:
    import spacy

    folder = spacy_model.locate(model)
    try:
        return spacy.load(folder)
    except (OSError, ValueError) as error:
        raise ModelError(
            f"The spaCy model in {folder} cannot be loaded: {error}. Delete that folder and install the model again."
        ) from error


def _sentence(span: Span, chunk: Chunk) -> Sentence | None:
    # Two tidied spots side by side can leave a doubled space, which spaCy makes a token.
    words = [word for word in span if not word.is_space]
    if not words:
        return None
    index = {word.i: i for i, word in enumerate(words)}
    root = span.root.i if span.root.i in index else words[0].i
    tokens = tuple(
        Token(
            word.text,
            *chunk.span(word.idx, word.idx + len(word)),
            word.lemma_,
            word.pos_,
            word.tag_,
            -1 if word.i == root else index.get(word.head.i, index[root]),
            "ROOT" if word.i == root else word.dep_,
        )
        for word in words
    )
    names = tuple(
        Name(index[name.start], index[name.end - 1] + 1, name.label_)
        for name in span.ents
        if name.start in index and name.end - 1 in index
    )
    return Sentence(tokens, project(tokens), names)
