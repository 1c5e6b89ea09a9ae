"""A tiny text with a name, a pronoun and a fact, on which every stage loads its models."""

from kg_gears.parsing.projection import project
from kg_gears.records import Analysis, Name, Sentence, Token

_TOKENS = (
    Token("Ada", 0, 3, "Ada", "PROPN", "NNP", 1, "nsubj"),
    Token("met", 4, 7, "meet", "VERB", "VBD", -1, "ROOT"),
    Token("her", 8, 11, "her", "PRON", "PRP$", 3, "poss"),
    Token("tutor", 12, 17, "tutor", "NOUN", "NN", 1, "dobj"),
    Token(".", 17, 18, ".", "PUNCT", ".", 1, "punct"),
)
WARM_UP = Analysis("Ada met her tutor.", (Sentence(_TOKENS, project(_TOKENS), (Name(0, 1, "PERSON"),)),))
