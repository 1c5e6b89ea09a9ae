from dataclasses import replace

from kg_gears.language.word_index import WordIndex
from kg_gears.records import Name


def test_a_changed_parse_shares_only_the_views_of_unchanged_sentences(parse):
    analysis = parse("Ada left. The engine stopped.")
    first, second = analysis.sentences
    views = [WordIndex.of(analysis).sentence(i) for i in (0, 1)]
    index = WordIndex.of(replace(analysis, sentences=(first, replace(second, names=(Name(1, 2, "PRODUCT"),)))))
    assert index.sentence(0) is views[0]
    assert (views[1][1].name_label, index.sentence(1)[1].name_label) == ("", "PRODUCT")
