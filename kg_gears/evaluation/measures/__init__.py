"""What can be measured. Each measure judges one text at a time into counts, and makes figures of their sums."""

from kg_gears.evaluation.measures import dummies, gap, noun_phrases, pronouns, statements, triples
from kg_gears.evaluation.measures.protocol import Measure

MEASURES = (
    Measure("pronouns", "pronouns", pronouns.judge, pronouns.figures, pronouns.KINDS),
    Measure("dummy_it", "pronouns", dummies.judge, dummies.figures),
    Measure("noun_phrases", "pronouns", noun_phrases.judge, noun_phrases.figures),
    Measure("gap", "gap", gap.judge, gap.figures),
    Measure("triples", "triples", triples.judge, triples.figures),
    Measure("statements", "statements", statements.judge, statements.figures),
)
