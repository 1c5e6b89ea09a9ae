import pickle

import pytest
import spacy
from spacy.tokens import DocBin

from kg_gears.errors import UsageError
from kg_gears.parsing import spacy_model
from kg_gears.parsing.spacy import analysis_of
from tests.test_packaging import python

pytestmark = pytest.mark.slow
TEXT = "Ada Lovelace was born in London. She married William King."
RESOLVED = "Ada Lovelace was born in London. Ada Lovelace married William King."


@pytest.fixture(scope="module")
def loaded():
    return spacy.load(spacy_model.locate(spacy_model.DEFAULT))


@pytest.fixture
def nlp(loaded):
    loaded.add_pipe("kg_gears")
    yield loaded
    loaded.remove_pipe("kg_gears")


def referents(doc):
    return {token.text: token._.referent.text for token in doc if token._.referent}


def test_it_gives_what_the_pipeline_does(nlp, analyse):
    doc = nlp(TEXT)
    assert doc._.resolutions == analyse(TEXT).resolutions
    assert doc._.resolved_text == RESOLVED
    assert (doc[7]._.resolution, doc[7]._.referent) == (doc._.resolutions[0], doc[0:2])
    assert (doc[0]._.resolution, doc[0]._.referent) == (None, None)


def test_it_uses_the_parse_that_it_is_given(nlp):
    doc = nlp(TEXT)
    doc[7].tag_, doc[7].pos_, doc[7].lemma_ = "NNP", "PROPN", "Xi"
    assert analysis_of(doc).sentences[1].tokens[0][3:6] == ("Xi", "PROPN", "NNP")


def test_it_is_configured(nlp):
    text = "Ada Lovelace was born in London. Rain fell. She married."
    for window, expected in [(1, {}), (3, {"She": "Ada Lovelace"})]:
        nlp.replace_pipe("kg_gears", "kg_gears", config={"resolver": "gears", "window": window, "abstain_below": 0})
        doc = nlp(text)
        assert (referents(doc), doc._.resolutions[0].resolver) == (expected, "gears")


@pytest.mark.parametrize(("config", "message"), [({"resolver": "x"}, "no resolver"), ({"abstain_below": 2}, "0 to 1")])
def test_a_wrong_setting_is_refused_at_once(config, message):
    with pytest.raises(UsageError, match=message):
        spacy.blank("en").add_pipe("kg_gears", config=config)


def test_white_space_and_curly_quotes_stay_as_they_are(nlp):
    text = "\n\n  Ada Lovelace\r\ndidn’t  build it.\n\n\t“The engine weaves,” she said.\n"
    doc = nlp(text)
    assert referents(doc)["she"] == "Ada Lovelace"
    assert doc._.resolved_text.endswith("\n\n\t“The engine weaves,” Ada Lovelace said.\n")
    words = [token.text for sentence in analysis_of(doc).sentences for token in sentence.tokens]
    assert " ".join(words) == """Ada Lovelace did n't build it . " The engine weaves , " she said ."""


@pytest.mark.parametrize("text", ["", " \n", "\u200b", "…"])
def test_a_text_without_words_has_no_resolutions(nlp, text):
    doc = nlp(text)
    assert (doc._.resolutions, doc._.resolved_text) == ((), text)


def test_two_processes_give_the_same(nlp):
    texts = [TEXT, "", "Konrad Zuse built the Z3. He lived in Berlin."] * 2
    alone = [doc._.resolutions for doc in nlp.pipe(texts)]
    assert [doc._.resolutions for doc in nlp.pipe(texts, n_process=2, batch_size=2)] == alone


def test_it_can_be_pickled_for_a_new_process(nlp):
    nlp(TEXT)
    component = pickle.loads(pickle.dumps(nlp.get_pipe("kg_gears")))
    assert component(nlp(TEXT, disable=["kg_gears"]))._.resolved_text == RESOLVED


def test_a_saved_pipeline_loads_without_an_import(nlp, tmp_path):
    nlp.replace_pipe("kg_gears", "kg_gears", config={"resolver": "hobbs+gn"})
    nlp.to_disk(tmp_path)
    program = f"import spacy; [it] = spacy.load('.')({TEXT!r})._.resolutions; print(it.resolver, it.verdict)"
    assert python("-c", program, cwd=tmp_path) == "hobbs+gn Ada Lovelace\n"


def test_a_saved_doc_keeps_its_resolutions(nlp):
    doc = nlp(TEXT)
    [binned] = DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    for copy in (binned, nlp.make_doc("").from_bytes(doc.to_bytes())):
        assert (copy._.resolutions, referents(copy)) == (doc._.resolutions, {"She": "Ada Lovelace"})


def test_referents_survive_merged_tokens(nlp):
    doc = nlp(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    assert doc[6]._.referent == doc[0:1]


def test_a_doc_that_it_has_not_seen_has_none(nlp):
    for doc in (nlp.make_doc(TEXT), nlp(TEXT)[2:].as_doc(copy_user_data=True)):
        assert (doc._.resolutions, doc._.resolved_text, referents(doc)) == (None, None, {})


@pytest.mark.parametrize("missing", ["parser", "tagger"])
def test_a_missing_component_is_named(nlp, missing):
    with pytest.raises(UsageError, match=f"lacks the work of: {missing}"):
        nlp(TEXT, disable=[missing])


def test_another_language_is_refused():
    nlp = spacy.blank("de")
    nlp.add_pipe("kg_gears")
    with pytest.raises(UsageError, match="reads English"):
        nlp("Sie kam.")
