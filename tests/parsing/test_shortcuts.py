import json
from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits

from kg_gears.parsing import spacy_model
from kg_gears.parsing.spacy import SpacyParser, _load
from kg_gears.settings import Settings

# Rules that look at two words or at a pattern of letters, names at the edges of sentences, and doubled spaces.
ODD = """I ain't gonna say nothin', y'all. Let's go. There is a  gap [1] -- here. She co-wrote it with I. M. Pei.

London. The Royal Society of London met the Bank of England on 10 December 1815 in New York

Ada"""


@pytest.mark.slow
def test_the_shortcuts_give_what_spacy_itself_gives(parse):
    cases = (Path(__file__).parents[1] / "data" / "cases.jsonl").read_text("utf-8").splitlines()
    text = "\n\n".join([ODD, *(json.loads(line)["text"] for line in cases)])
    # A model that is given as a folder takes no shortcuts.
    plain = SpacyParser(Settings(spacy_model=str(spacy_model.locate(spacy_model.DEFAULT)))).parse(text)
    assert parse(text).sentences == plain.sentences
    assert sum(len(sentence.names) for sentence in plain.sentences) > 30


def test_even_the_rounding_is_the_same_on_any_number_of_cores():
    _, parse = _load(spacy_model.DEFAULT)
    tensors = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            tensors.append(parse([ODD * 3])[0].tensor.tobytes())
    assert tensors[0] == tensors[1]
