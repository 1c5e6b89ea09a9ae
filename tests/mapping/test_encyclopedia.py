"""Wordings of reference works, what follows from them, and the near misses that must give no edge."""

import pytest

from kg_gears.errors import MappingError
from kg_gears.mapping.reader import read_mapping

pytestmark = pytest.mark.slow

ALBUM = (
    'Blue Hour is an album by Kate Doyle, released by Capitol Records. It includes the singles "Stay" and "Run Away".'
)
CHILD = "Lehmann was born in Ulm, the third child of Meier Bernheimer (1801-1870) and his wife Sarah."
CAST = "It stars Tom Hardy as Jack Miller and Emma Stone as Lucy Gray."
RAIN = '"Rain" is a single by Madonna from her 1992 album Erotica. The song was written by Shep Pettibone.'


def edges(findings):
    names = {entity.key: entity.name for entity in findings.entities}
    return {
        (names[s.subject.entity], s.predicate, s.object.value.text if s.object.value else names[s.object.entity])
        for s in findings.statements
    }


@pytest.mark.parametrize(
    ("text", "edge"),
    [
        ("Ann Berg (born in Malmö on 4 July 1975) is a Swedish singer.", ("Ann Berg", "bornIn", "Malmö")),
        (
            "Hans Vogel (* 2 May 1930 in Kiel; † 5 June 2001 in Bonn) was a German judge.",
            ("Hans Vogel", "diedIn", "Bonn"),
        ),
        (
            "Ivan Petrov (12 March [O.S. 28 February] 1880 – 1950) was a general.",
            ("Ivan Petrov", "birthDate", "1880-03-12"),
        ),
        ("Olaf Berg (4 May 1880 – unknown) was a Norwegian skier.", ("Olaf Berg", "birthDate", "1880-05-04")),
        (
            "Jan Nowak (Polish pronunciation: [jan kɔˈvalskʲi]; 3 May 1901 – 7 June 1977) was a painter.",
            ("Jan Nowak", "deathDate", "1977-06-07"),
        ),
        ("Norvia is a Bergen-based shipping company.", ("Norvia", "headquarteredIn", "Bergen")),
        (
            "Star Miner is a series of role-playing games created by Square Enix.",
            ("Star Miner", "developedBy", "Square Enix"),
        ),
        ("Low Tide is the title of a 1999 album by Ann Cole.", ("Low Tide", "performedBy", "Ann Cole")),
        ("Tosca is an opera in three acts by Giacomo Puccini.", ("Tosca", "composedBy", "Giacomo Puccini")),
        ("Tom Reed and Mary Cole were married in 1820.", ("Mary Cole", "marriedTo", "Tom Reed")),
        ("The Harbor Prize is a literary award, first awarded in 1950.", ("Harbor Prize", "foundingDate", "1950")),
        (
            "Low Tide is an album by saxophonist Ann Cole which was recorded in 1960 "
            "and released on the Prestige label.",
            ("Low Tide", "recordLabel", "Prestige"),
        ),
        (ALBUM, ("Stay", "recordLabel", "Capitol Records")),
        (CHILD, ("Meier Bernheimer", "marriedTo", "Sarah")),
        (CAST, ("Lucy Gray", "portrayedBy", "Emma Stone")),
        (RAIN, ("Rain", "songwriter", "Shep Pettibone")),
        ("Dark Water is a 1962 film. The music was composed by Tom Shaw.", ("Dark Water", "composedBy", "Tom Shaw")),
        ("NeXT was a computer company. It was acquired by Apple in 1997.", ("NeXT", "acquiredBy", "Apple")),
        ("Steve Jobs founded NeXT in 1985.", ("NeXT", "foundedBy", "Steve Jobs")),
        ("Turing was born in London in 1912.", ("Turing", "bornIn", "London")),
        ("Julius Caesar died in 44 BC.", ("Julius Caesar", "deathDate", "-0043")),
        ("Ann Ruiz (born Ann Ray; 2 July 1980) is a singer.", ("Ann Ruiz", "birthDate", "1980-07-02")),
        ("Ann Lee studied at St. Martin's College.", ("Ann Lee", "educatedAt", "St. Martin's College")),
        ("Mary Hill was elected a Fellow of the Royal Society.", ("Mary Hill", "memberOf", "Royal Society")),
        ("Co-founder of Google, Sergey Brin, personally met with Mohamed.", ("Google", "foundedBy", "Sergey Brin")),
    ],
)
def test_said(analyse, text, edge):
    assert edge in edges(analyse(text))


@pytest.mark.parametrize(
    ("text", "predicate", "end"),
    [
        (CHILD, "marriedTo", "Lehmann"),
        (CAST, "portrayedBy", "Emma Stone"),
        ("Dark Water is a 1962 film. The music of the ballet was composed by Tom Shaw.", "composedBy", "Dark Water"),
        ("Surfing was born in Hawaii.", "bornIn", "Surfing"),
    ],
)
def test_not_said(analyse, text, predicate, end):
    assert (end, predicate) not in {edge[:2] for edge in edges(analyse(text))}


@pytest.mark.parametrize(
    ("text", "verb"),
    [("Anne heard of Dr Shirley's leaving Uppercross.", "hear of"), ('Mary had one answer: "Tom will go."', "have")],
)
def test_a_gerund_is_not_owned_and_a_colon_gives_no_object(analyse, text, verb):
    assert [fact.relation.lemma for fact in analyse(text).facts if fact.object] == [verb]


def test_an_inference_names_its_path_and_rests_on_both_statements(analyse, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("extends: default\npredicates:\n  colleagueOf: {symmetric: true, follows: worksAt.^worksAt}\n")
    findings = analyse("Ann Lee works at Intel. Bob Ray works at Intel. Tom Fox works at IBM.", mapping=str(path))
    (statement,) = (s for s in findings.statements if s.predicate == "colleagueOf")
    assert ("Ann Lee", "colleagueOf", "Bob Ray") in edges(findings)
    assert statement.facts == (0, 1)
    assert [(a.name, a.value.text) for a in statement.attributes] == [("inferredFrom", "worksAt.^worksAt")]


@pytest.mark.parametrize(("steps", "cause"), [("worksFor", "is not a predicate"), ("isA.isA.isA.isA", "at most 3")])
def test_a_broken_path_gives_its_line(tmp_path, steps, cause):
    path = tmp_path / "mine.yaml"
    path.write_text(f"extends: default\npredicates:\n  near:\n    follows: {steps}\n")
    with pytest.raises(MappingError, match=f"line 4: .*{cause}"):
        read_mapping(str(path))
