"""Nouns and titles by what they denote, as lower-case lemmas."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


MALE_TITLES = word_set(
    "mr mister sir lord king prince duke earl count baron emperor tsar czar sultan pope father fr brother uncle "
    "master monsieur herr signor señor don viscount marquis archduke sheikh squire"
)
FEMALE_TITLES = word_set(
    "mrs ms miss lady dame queen princess duchess countess baroness empress mother sister aunt madam madame mme "
    "mademoiselle mlle frau signora señora doña viscountess marchioness mistress"
)
NEUTRAL_TITLES = word_set(
    "dr doctor prof professor president senator sen governor gov judge justice captain capt colonel col general gen "
    "admiral major lieutenant lt sergeant sgt commander reverend rev bishop archbishop cardinal rabbi chancellor "
    "minister secretary mayor inspector detective officer coach chairman ambassador representative rep mx"
)
TITLES = MALE_TITLES | FEMALE_TITLES | NEUTRAL_TITLES
# Mrs. Charles Musgrove is not Charles Musgrove.
WIVES_TITLES = word_set("mrs lady madame mme frau")
GENERATIONS = word_set("jr sr ii iii iv")

MALE_NOUNS = word_set(
    "man boy gentleman guy lad fellow chap male father dad daddy papa son brother uncle nephew husband grandfather "
    "grandpa grandson stepfather stepson boyfriend fiancé bridegroom groom widower bachelor king prince duke earl "
    "baron baronet emperor tsar sultan lord sir knight squire master monk friar pope priest abbot waiter landlord "
    "businessman spokesman policeman clergyman nobleman footman statesman salesman fisherman countryman kinsman "
    "englishman frenchman schoolboy butler viscount marquis patriarch godfather"
)
FEMALE_NOUNS = word_set(
    "woman girl lady lass female mother mom mum mommy mama mamma daughter sister aunt niece wife grandmother grandma "
    "granddaughter stepmother stepdaughter girlfriend fiancée bride widow spinster queen princess duchess countess "
    "baroness empress dame madam mistress nun abbess actress waitress hostess landlady governess heiress heroine "
    "goddess maid maiden housemaid housewife businesswoman spokeswoman policewoman chairwoman schoolgirl matron "
    "viscountess godmother witch"
)
# These fit "he" and "she" alike.
_EITHER_NOUNS = word_set(
    "person child kid baby infant adult youth teenager parent sibling spouse cousin relative friend companion "
    "neighbour neighbor stranger guest visitor partner colleague lover rival enemy heir hero victim witness patient "
    "client customer citizen resident individual human someone somebody anyone anybody everyone everybody nobody "
    "actor admiral adviser advisor agent ambassador analyst apprentice architect artist assistant astronaut "
    "astronomer athlete attorney author banker bishop boss businessperson candidate captain carpenter ceo chairman "
    "chancellor chef chemist chief clerk coach colonel comedian commander composer consultant cook creator critic "
    "dancer dean defendant deputy designer detective developer diplomat director doctor driver economist editor "
    "educator employee employer engineer entrepreneur executive expert explorer farmer filmmaker footballer founder "
    "co-founder cofounder general governor graduate guitarist drummer bassist historian housekeeper inspector "
    "instructor inventor investigator investor journalist judge lawyer leader lecturer librarian lieutenant manager "
    "mathematician mayor member mentor merchant minister monarch musician narrator novelist nurse officer official "
    "owner painter participant passenger pastor performer philosopher photographer physician physicist pianist pilot "
    "pioneer plaintiff player playwright poet politician president prisoner producer professor programmer "
    "prosecutor pupil rapper reader reporter representative researcher ruler sailor scholar scientist screenwriter "
    "sculptor secretary senator sergeant servant singer slave soldier songwriter speaker spokesperson student "
    "successor predecessor supervisor surgeon teacher technician theologian traveller traveler tutor user veteran "
    "vicar vocalist volunteer worker writer activist"
)
PERSON_NOUNS = MALE_NOUNS | FEMALE_NOUNS | _EITHER_NOUNS
# The endings of many other nouns for people, and of some for things.
AGENT_ENDINGS = ("er", "or", "ist", "ian", "ant", "ent", "ee", "man")

ORGANISATION_NOUNS = word_set(
    "academy administration agency airline alliance army association authority band bank board bureau business "
    "cabinet charity club coalition college commission committee company congress conglomerate consortium "
    "corporation council court department enterprise federation firm foundation government group hospital institute "
    "institution laboratory lab label league maker manufacturer ministry museum navy orchestra organisation "
    "organization parliament party publisher regiment retailer school senate society startup studio subsidiary team "
    "union university vendor"
)
# Singular in form, but often "they".
COLLECTIVE_NOUNS = ORGANISATION_NOUNS | word_set(
    "audience cast class community couple crew crowd duo family jury majority pair people police population public "
    "staff trio tribe"
)
COMPANY_SUFFIXES = word_set("inc corp corporation co company ltd limited llc plc gmbh ag spa sa")
TIME_NOUNS = word_set(
    "time moment second minute hour day night morning afternoon evening week weekend fortnight month year decade "
    "century today tomorrow yesterday tonight spring summer autumn winter monday tuesday wednesday thursday friday "
    "saturday sunday january february march april may june july august september october november december"
)
