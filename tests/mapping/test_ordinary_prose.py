"""Wordings of news, biographies and papers, each with the near misses that must give no edge."""

import pytest

from kg_gears.language.quotations import Quotations


def edges(findings):
    names = {entity.key: entity.name for entity in findings.entities}
    return {
        (names[s.subject.entity], s.predicate, s.object.value.text if s.object.value else names[s.object.entity])
        for s in findings.statements
    }


SAID = [
    ("Ann Lee, of the University of Oslo, led the study.", "Ann Lee", "worksAt", "University of Oslo"),
    ("Bob Ray of The Washington Post broke the story.", "Bob Ray", "worksAt", "Washington Post"),
    ("Ann Lee was a poet and Professor of Greek at Yale University.", "Ann Lee", "worksAt", "Yale University"),
    ("Ann Lee is an engineer. She spent ten years at Siemens.", "Ann Lee", "worksAt", "Siemens"),
    ("After 30 years at Siemens, Ann Lee retired in 2001.", "Ann Lee", "worksAt", "Siemens"),
    ("Ann Lee was appointed professor at Yale University.", "Ann Lee", "worksAt", "Yale University"),
    ("Ann Lee joined Siemens as an engineer.", "Ann Lee", "worksAt", "Siemens"),
    ("Ann Lee conducted research at Bell Labs.", "Ann Lee", "worksAt", "Bell Labs"),
    ("Ann Lee moved to Boston to teach at Harvard University.", "Ann Lee", "worksAt", "Harvard University"),
    ("Ann Lee went to England to study law at Durham University.", "Ann Lee", "educatedAt", "Durham University"),
    ("Ann Lee read history at Durham University.", "Ann Lee", "educatedAt", "Durham University"),
    ("Ann Lee received a law degree from Yale and a journalism degree from Duke.", "Ann Lee", "educatedAt", "Duke"),
    ("Bob Ray was elected as a Whig in 1848.", "Bob Ray", "memberOfParty", "Whig"),
    ('On a new website, "The Night Post", Acme has launched a campaign.', "The Night Post", "isA", "website"),
    ("The machine learning algorithms exploited Python.", "the machine learning algorithms", "uses", "Python"),
    ("Buttons was born and raised in Leeds, where she went to school.", "Buttons", "bornIn", "Leeds"),
    ("Ugo Neri (Rome, 3 May 1900 – Milan, 4 June 1980) was a painter.", "Ugo Neri", "bornIn", "Rome"),
    ("Ugo Neri (Rome, 3 May 1900 – Milan, 4 June 1980) was a painter.", "Ugo Neri", "deathDate", "1980-06-04"),
    ("Ann Lee was one of the three daughters of Bob Ray.", "Bob Ray", "hasChild", "Ann Lee"),
    ("They met Ann Lee (daughter of Bob Ray) in Rome.", "Bob Ray", "hasChild", "Ann Lee"),
    ("Ann Lee was one of the founders of Acme Corporation.", "Acme Corporation", "foundedBy", "Ann Lee"),
    ("Acme Airlines began operations in 1971.", "Acme Airlines", "foundingDate", "1971"),
    ("Ann Lee started a company called Brightwell.", "Brightwell", "foundedBy", "Ann Lee"),
    ("Ann Lee started a project called LexiBase.", "LexiBase", "isA", "project"),
    ("She writes the MossWatch blog.", "MossWatch", "isA", "blog"),
    ("The SPARKS system has been tested on news.", "SPARKS", "isA", "system"),
    ("The paper appeared in the journal Science.", "Science", "isA", "journal"),
    ("They tested Mozilla's Firefox 4 browser.", "Firefox 4", "developedBy", "Mozilla"),
    ("One of the first systems is QUILL [4], using WordNet.", "QUILL", "uses", "WordNet"),
    ("The Kent Corpus is a dataset compiled by Ann Lee.", "Kent Corpus", "writtenBy", "Ann Lee"),
    ("The ranking algorithm was implemented in Prolog.", "the ranking algorithm", "uses", "Prolog"),
    ("Night Bus is the debut album of Ann Lee.", "Night Bus", "performedBy", "Ann Lee"),
    ("Nobel Prize winner Ann Lee opened the fair.", "Ann Lee", "awarded", "Nobel Prize"),
    ("Zilog was established as a private company in 1974.", "Zilog", "foundingDate", "1974"),
    ("Ann Lee established Acme Corporation as a charity.", "Acme Corporation", "foundedBy", "Ann Lee"),
    ("Zilog was founded in 1974 after a dispute.", "Zilog", "foundingDate", "1974"),
    ("Zilog was founded, after a dispute, in 1974.", "Zilog", "foundingDate", "1974"),
    ("Ann Lee died after a long illness in 1993.", "Ann Lee", "deathDate", "1993"),
    ("Ann Lee joined Intel in California.", "Ann Lee", "joined", "Intel"),
]
UNSAID = [
    ("John Dale and his daughter Sue Dale married in the same year.", "marriedTo"),
    ("Tom Hale and his brother Bob Hale were married in 1950.", "marriedTo"),
    ("Intel was established as the market leader in 1985.", "foundingDate"),
    ("Gordon Moore established Intel as a leading supplier.", "foundedBy"),
    ("Microsoft established itself in Japan in 1986.", "foundingDate"),
    ("Gordon Moore joined Intel in suing AMD.", "joined"),
    ("Gordon Moore joined Intel in a lawsuit against AMD.", "joined"),
    ("Zilog was founded two years after the crash in 1929.", "foundingDate"),
    ("Ann Lee was born before the war in 1939.", "birthDate"),
    ("Ann Lee spent four years at Yale University.", "worksAt"),
    ("Bob Ray of the Dallas Cowboys scored twice.", "worksAt"),
    ("Ann Lee went to England to study at Durham University, but was turned away.", "educatedAt"),
    ("Ann Lee did not go to England to study at Durham University.", "educatedAt"),
    ("Ann Lee will move to Boston to teach at Harvard University.", "worksAt"),
    ("Ann Lee moved to Boston, where she graduated in 1990.", "educatedAt"),
    ("Jazz was born in New Orleans.", "bornIn"),
    ("The NASA project was cancelled.", "isA"),
    ("They read the Microsoft blog.", "isA"),
    ("It troubles other fields (Moreno et al., 2017; Lee, 2009).", "isA"),
    ("The parts were drawn in the CAD software Solidor.", "developedBy"),
    ("Ann Lee is a faculty member of Yale University.", "memberOf"),
    ("Ann Lee was the tutor of the daughters of Bob Ray.", "hasChild"),
    ("Bob Ray is a journalist, author and founder of the site Night Post.", "writtenBy"),
]


@pytest.mark.parametrize(("text", "subject", "predicate", "object_"), SAID)
def test_a_wording_gives_its_edge(analyse, text, subject, predicate, object_):
    assert (subject, predicate, object_) in edges(analyse(text))


@pytest.mark.parametrize(("text", "predicate"), UNSAID)
def test_a_near_miss_gives_none(analyse, text, predicate):
    assert predicate not in {edge[1] for edge in edges(analyse(text))}


def test_the_year_of_an_earlier_event_is_not_put_on_the_edge(analyse):
    (marriage,) = analyse("Ann Lee married Bob Ray after a divorce in 1993.").statements
    assert (marriage.predicate, marriage.attributes) == ("marriedTo", ())


def test_a_member_of_one_body_is_no_member_of_what_describes_them(analyse):
    found = edges(analyse("Bob Ray was a Republican member of the House."))
    assert {edge[2] for edge in found if edge[1] == "memberOf"} == {"House"}


def test_a_body_named_after_another_is_one_name(analyse):
    found = edges(analyse("Ann Lee was a member of the UNESCO Danish National Commission."))
    assert found == {("Ann Lee", "memberOf", "UNESCO Danish National Commission")}


def test_a_citation_is_no_entity_and_no_object(analyse):
    findings = analyse("The best parser is Quill [12], as others found (Moreno et al., 2017).")
    assert not any("Moreno" in entity.name for entity in findings.entities)
    assert not any(fact.object and fact.object.text.strip("[]") == "12" for fact in findings.facts)


def test_a_descriptor_outweighs_a_place_in_the_name(analyse):
    findings = analyse("Bob Ray plays for the club Stoke City.")
    assert ("Bob Ray", "playsFor", "Stoke City") in edges(findings)


@pytest.mark.parametrize("height", ["5'7\" ", "5'7 \"", "5'11 \"", "6' 2 \""])
def test_an_inch_mark_opens_no_quotation(height):
    text = f"The {height}point guard joined the team."
    assert text.index("joined") not in Quotations(text)
