"""The default parser: spaCy's dependencies, with constituency trees projected from them."""

from __future__ import annotations

import re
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
    from spacy.tokens import Doc, Span

# Split in three, "co-founded" gets links at random.
_PREFIXED = re.compile(r"(?:[Cc]o|[Rr]e)-[a-z]+$")


class SpacyParser:
    def __init__(self, settings: Settings) -> None:
        self._model = settings.spacy_model

    @cached_property
    def fingerprint(self) -> str:
        release = version("spacy").split(".")[:2]
        code = rules("parsing/spacy.py", "parsing/tidying.py", "parsing/projection.py")
        return fingerprint("spacy", release, spacy_model.identity(self._model), code)

    def parse(self, text: str) -> Analysis:
        sentences: list[Sentence] = []
        pairs = ((chunk.text, chunk) for chunk in chunks(text))
        nlp = _load(self._model)
        for doc, chunk in nlp.pipe(pairs, as_tuples=True, batch_size=32):
            _lemmatise_prefixed(doc, nlp)
            sentences.extend(filter(None, (_sentence(span, chunk) for span in doc.sents)))
            report_offset(chunk.ends[-1])
        return Analysis(text, tuple(sentences))


@cache
def _load(model: str) -> Language:
    import spacy

    folder = spacy_model.locate(model)
    try:
        nlp = spacy.load(folder)
    except Exception as error:  # spaCy raises many kinds, from its config, JSON and msgpack readers.
        raise ModelError(
            f"The spaCy model in {folder} cannot be loaded: {error}. Delete that folder and install the model again."
        ) from error
    nlp.tokenizer.token_match = _PREFIXED.match  # type: ignore[union-attr]
    return nlp


def _lemmatise_prefixed(doc: Doc, nlp: Language) -> None:
    """The lemmatiser knows "wrote" but not "co-wrote"."""
    for word in doc if "-" in doc.text else ():
        if _PREFIXED.match(word.text) and word.pos_ == "VERB":
            stem = nlp.make_doc(word.text[3:])
            stem[0].pos, stem[0].morph = word.pos, word.morph
            word.lemma_ = word.lower_[:3] + nlp.get_pipe("lemmatizer")(stem)[0].lemma_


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
