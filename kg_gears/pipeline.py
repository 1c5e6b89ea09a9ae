"""Orders the stages of analysis: parse, resolve, extract, map."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from kg_gears import plugins
from kg_gears.mapping import Mapper
from kg_gears.protocols import Extractor, Parser, Resolver
from kg_gears.records import Analysis, Findings, Source
from kg_gears.resolution.rewriting import Rewrite
from kg_gears.settings import Settings

Stage = Literal["parse", "resolve", "extract", "map"]
STAGES: tuple[Stage, ...] = ("parse", "resolve", "extract", "map")


class Pipeline:
    """Analyses texts. Building one checks the settings and the mapping; models load on first use."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings = settings or Settings()
        self._parser: Parser = plugins.load("parser", settings.parser)(settings)
        self._resolver: Resolver = plugins.load("resolver", settings.resolver)(settings)
        self._extractor: Extractor = plugins.load("extractor", settings.extractor)(settings)
        chosen = settings.min_confidence
        self.min_confidence = self._resolver.min_confidence if chosen is None else chosen
        self._mapper = Mapper(settings, self.min_confidence)

    @property
    def fingerprints(self) -> dict[Stage, str]:
        """For each stage, a digest that changes whenever its output might."""
        return {
            "parse": self._parser.fingerprint,
            "resolve": self._resolver.fingerprint,
            "extract": self._extractor.fingerprint,
            "map": self._mapper.fingerprint,
        }

    def analyse(self, text: str | Source, *, until: Stage = "map") -> Findings:
        """Runs the stages on a text, up to and including `until`."""
        source = Source("text", text) if isinstance(text, str) else text
        prepared = [self.prepare(source.text[start:end], start) for start, end in self.parts(source.text)]
        return self.finish(source, prepared, until=until)

    def parts(self, text: str) -> list[tuple[int, int]]:
        """The spans that can be prepared apart. They depend on the text alone."""
        return [(0, len(text))]

    def prepare(self, part: str, start: int) -> Analysis:
        """The work on one part that needs no other. `start` is where it lies in its source."""
        return self._parser.parse(part)

    def finish(self, source: Source, prepared: list[Analysis], *, until: Stage = "map") -> Findings:
        """The rest of the analysis, given all the parts in order."""
        analysis = Analysis(source.text, tuple(sentence for part in prepared for sentence in part.sentences))
        return self.redo(Findings(source, analysis, resolved_text=source.text), "resolve", until=until)

    def redo(self, findings: Findings, since: Stage, *, until: Stage = "map") -> Findings:
        """Runs the stages from `since` again, on what the earlier ones found."""
        if since == "parse":
            return self.analyse(findings.source, until=until)
        stages = STAGES[STAGES.index(since) : STAGES.index(until) + 1]
        analysis = findings.analysis
        if "resolve" in stages:
            resolutions = self._resolver.resolve(analysis)
            findings = Findings(findings.source, analysis, resolutions, Rewrite(analysis, resolutions).text)
        if "extract" in stages:
            findings = replace(findings, facts=self._extractor.extract(analysis, findings.resolutions))
        return self._mapper.map(findings) if "map" in stages else findings
