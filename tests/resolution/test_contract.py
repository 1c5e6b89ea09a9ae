"""What every resolver must do."""

import pytest

from kg_gears import plugins
from kg_gears.settings import Settings

TEXT = (
    "🙂 Zoë Müller joined Siemens in 1990. She led its laboratory, and her colleagues admired her.\n\n"
    "The engineers built a machine. They tested it themselves, although it was raining. "
    '"I designed it," said Konrad Zuse, who was proud of himself. He left the company.'
)
PRONOUNS = ["She", "its", "her", "her", "They", "it", "themselves", "it", "it", "himself", "He"]


@pytest.fixture(params=plugins.BUILT_IN["resolver"])
def make(request):
    return lambda **settings: plugins.load("resolver", request.param)(Settings(resolver=request.param, **settings))


@pytest.fixture
def resolutions(make, parse):
    return make().resolve(parse(TEXT))


def test_every_pronoun_gets_one_verdict_in_reading_order(make, resolutions):
    starts = [resolution.anaphor.start for resolution in resolutions]
    assert starts == sorted(set(starts))
    pronouns = [found.anaphor.text for found in resolutions if found.kind not in ("relative", "noun-phrase", "speaker")]
    assert pronouns == ([] if make().fingerprint == "none" else PRONOUNS)


def test_every_mention_is_the_sources_own_text(resolutions):
    for found in resolutions:
        for mention in filter(None, (found.anaphor, found.antecedent, *found.referents)):
            assert TEXT[mention.start : mention.end] == mention.text
            assert mention.start <= mention.head < mention.end


def test_only_a_resolved_anaphor_has_a_referent_and_it_is_no_pronoun(resolutions):
    for found in resolutions:
        assert (found.status == "resolved") == bool(found.referents) == bool(found.antecedent)
        assert not {referent.text for referent in found.referents} & set(PRONOUNS)


def test_every_verdict_is_explained(resolutions):
    for found in resolutions:
        assert found.rule
        assert found.resolver in plugins.BUILT_IN["resolver"]
        assert 0 <= found.confidence <= 1
        assert all(rival.reason for rival in found.rivals)


def test_a_chain_is_no_surer_than_its_previous_link(resolutions):
    by_anaphor = {found.anaphor: found for found in resolutions}
    for found in resolutions:
        if link := by_anaphor.get(found.antecedent):
            assert found.referents == link.referents
            assert found.confidence <= link.confidence


def test_nothing_is_resolved_below_the_threshold(make, parse):
    resolutions = make(abstain_below=0.7).resolve(parse(TEXT))
    assert all(found.confidence >= 0.7 for found in resolutions if found.referents)


def test_one_text_does_not_affect_the_next(make, parse, resolutions):
    resolver = make()
    resolver.resolve(parse("Ada Byron met Charles Babbage. She admired him."))
    assert resolver.resolve(parse(TEXT)) == resolutions


@pytest.mark.parametrize("text", ["", "…", "He", "it it it it", "Run!"])
def test_a_text_with_nothing_to_refer_to_has_no_referents(make, parse, text):
    assert not any(found.referents for found in make().resolve(parse(text)))


def test_the_fingerprint_follows_the_settings(make):
    assert make().fingerprint == make().fingerprint
    assert make().fingerprint == "none" or make().fingerprint != make(window=2).fingerprint
