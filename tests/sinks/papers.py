"""A life as a paper has it."""

from dataclasses import replace

from kg_gears.records import Place
from kg_gears.testing.samples import biography


def paper(uri):
    findings = biography(uri)
    places = (Place(0, 3), Place(findings.source.text.index("she joined"), 4, "Work"))
    source = replace(findings.source, authors=("Luigi Menabrea", "Ada King"), doi="10.1000/182", places=places)
    return replace(findings, source=source)
