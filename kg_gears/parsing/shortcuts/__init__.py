"""Quicker ways to the answers of spaCy's default English model. They rely on how that model is built."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps

from kg_gears.parsing.blas import one_thread
from kg_gears.parsing.shortcuts.attributes import Attributes, Lemmas
from kg_gears.parsing.shortcuts.names import NameTagger


class QuickPipeline:
    def __init__(self, folder: Path) -> None:
        # Half of the loading time goes on the spellings of the words with vectors, which are looked up by hash.
        self.nlp = nlp = spacy.load(folder, exclude=["strings", "senter"])
        for labels in nlp.pipe_labels.values():
            for label in labels:
                nlp.vocab.strings.add(label)
        # NumPy's BLAS suits the processor, where thinc's own may fall back on plain C. Other backends are kept.
        ops = NumpyOps(use_blis=False)
        for name in ("tok2vec", "tagger", "parser", "ner"):
            for layer in nlp.get_pipe(name).model.walk():  # type: ignore[attr-defined]
                layer.ops = ops if type(layer.ops) is NumpyOps else layer.ops
        self._attributes = Attributes(nlp.get_pipe("attribute_ruler"))
        self._lemmas = Lemmas(nlp.get_pipe("lemmatizer"))
        self._names = NameTagger(nlp.get_pipe("ner"))

    @one_thread()
    def parse(self, texts: Iterable[str | Doc]) -> list[Doc]:
        """The texts are one batch."""
        # The parser steps through a quarter of a batch at once, and its steps cost less the wider they are.
        docs = list(self.nlp.pipe(texts, batch_size=1000, disable=["attribute_ruler", "lemmatizer", "ner"]))
        for doc in docs:
            self._attributes.set(doc)
            self._lemmas.set(doc)
        self._names.set(docs)
        return docs
