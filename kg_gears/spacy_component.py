"""The resolver as a spaCy pipeline component: `nlp.add_pipe("kg_gears")`.

spaCy imports this module whenever it builds any pipeline, so the stages and the extensions wait until it is used.
"""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from kg_gears.records import Findings, Resolution, Source
from kg_gears.settings import Settings

# Of `Doc.user_data`. What it holds is plain data, since spaCy saves a Doc, and sends it between processes, as msgpack.
_KEY = "kg_gears"


class ResolverComponent:
    def __init__(self, settings: Settings) -> None:
        from kg_gears.pipeline import Pipeline

        self._pipeline = Pipeline(settings)
        add_extensions()

    def __reduce__(self) -> tuple[Any, ...]:
        # A loaded model cannot be pickled, and a new process has no extensions yet.
        return ResolverComponent, (self._pipeline.settings,)

    def __call__(self, doc: Doc) -> Doc:
        from kg_gears.ledger.codec import dumps
        from kg_gears.parsing.spacy import analysis_of

        analysis = analysis_of(doc)
        found = self._pipeline.redo(Findings(Source("text", analysis.text), analysis), "resolve", until="resolve")
        # The shortest come last, so that a pronoun inside a longer anaphor keeps its own resolution.
        anaphors = sorted(enumerate(it.anaphor for it in found.resolutions), key=lambda it: -len(it[1].text))
        doc.user_data[_KEY] = {
            "length": _length(doc),
            "resolved_text": found.resolved_text,
            "resolutions": [dumps(resolution) for resolution in found.resolutions],
            "tokens": {str(token.idx): i for i, it in anaphors for token in _span(doc, it.start, it.end)},
        }
        return doc


@Language.factory(
    "kg_gears",
    default_config={"resolver": Settings().resolver, "window": None, "abstain_below": None, "model": None},
    requires=["token.tag", "token.pos", "token.lemma", "token.dep", "token.head"],
    assigns=["doc._.resolutions", "doc._.resolved_text", "token._.resolution", "token._.referent"],
)
def make_component(
    nlp: Language, name: str, resolver: str, window: int | None, abstain_below: float | None, model: str | None
) -> ResolverComponent:
    return ResolverComponent(Settings(resolver=resolver, window=window, abstain_below=abstain_below, model=model))


def add_extensions() -> None:
    """Adding the component does this. A program that only reads saved Docs calls it itself."""
    Doc.set_extension("resolutions", getter=_resolutions, force=True)
    Doc.set_extension("resolved_text", getter=lambda doc: _kept(doc).get("resolved_text"), force=True)
    Token.set_extension("resolution", getter=_resolution, force=True)
    Token.set_extension("referent", getter=_referent, force=True)


def _kept(doc: Doc) -> dict[str, Any]:
    kept: dict[str, Any] = doc.user_data.get(_KEY, {})
    # `Span.as_doc` can copy the data to a shorter text, which its offsets do not fit.
    return kept if kept.get("length") == _length(doc) else {}


def _resolutions(doc: Doc) -> tuple[Resolution, ...] | None:
    kept = _kept(doc)
    return tuple(map(_record, kept["resolutions"])) if kept else None


def _resolution(token: Token) -> Resolution | None:
    kept = _kept(token.doc)
    index = kept.get("tokens", {}).get(str(token.idx))
    return None if index is None else _record(kept["resolutions"][index])


def _referent(token: Token) -> Span | None:
    resolution = _resolution(token)
    referent = resolution.referent if resolution else None
    return _span(token.doc, referent.start, referent.end) if referent else None


def _record(kept: str) -> Resolution:
    from kg_gears.ledger.codec import loads

    return loads(Resolution, kept)


def _span(doc: Doc, start: int, end: int) -> Span:
    # A later component may have merged tokens.
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span


def _length(doc: Doc) -> int:
    """`len(doc.text)`, without joining the text anew."""
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
