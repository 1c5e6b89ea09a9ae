# People, organisations and what they make. docs/mappings.md describes the format.

classes:
  Person:
    tags: PERSON
  Organization:
    tags: ORG
    nouns: [academy, agency, airline, association, band, bank, club, college, committee, company, corporation, council,
            firm, foundation, institute, laboratory, manufacturer, organisation, organization, party, school, society,
            subsidiary, team, university]
  Place:
    tags: [GPE, LOC, FAC]
    nouns: [city, country, county, district, island, lake, mountain, municipality, province, region, river, town,
            village]
  Product:
    tags: PRODUCT
    nouns: [aircraft, application, browser, car, chip, compiler, computer, console, database, device, engine, game,
            language, machine, microprocessor, phone, processor, software, vehicle]
  Work:
    tags: WORK_OF_ART
    nouns: [autobiography, biography, book, essay, memoir, novel, novella, painting, play, poem, story, treatise]
  Music:
    nouns: [album, ballad, concerto, opera, single, song, symphony, track]
  Film:
    nouns: [documentary, episode, film, movie]
  Award:
    nouns: [award, medal, prize]
  Event:
    tags: EVENT
    nouns: [battle, championship, conference, festival, olympics, tournament, war]

predicates:
  # People
  worksAt:
    wikidata: P108
    iri: https://schema.org/worksFor
    subject: Person
    object: Organization
    rules:
      - {verb: work, object: [at, for], implies: subject}
      - {verb: work, object: for, implies: [subject, object]}
      - {verb: [teach, lecture], object: at, implies: subject}
      - {verb: [employ, hire], subject: patient, object: [agent, at]}

  educatedAt:
    wikidata: P69
    iri: https://schema.org/alumniOf
    subject: Person
    object: [Organization, Place]  # "studied at Cambridge"
    rules:
      - {verb: [study, enrol, enroll, matriculate], voice: active, object: at, implies: [subject, object]}
      - {verb: graduate, object: from, implies: [subject, object]}
      - {verb: educate, subject: patient, object: at, implies: [subject, object]}
      - {verb: attend, voice: active}

  teaches:
    subject: Person
    rules:
      - {verb: teach, unless: [to, about]}

  joined:  # As an employee or as a member: the verb does not say which.
    subject: Person
    object: Organization
    rules:
      - {verb: [join, rejoin], voice: active}

  playsFor:
    wikidata: P54
    subject: Person
    object: Organization
    rules:
      - {verb: play, object: for, unless: patient}

  bornIn:
    wikidata: P19
    iri: https://schema.org/birthPlace
    subject: Person
    object: Place
    rules:
      - {verb: bear, voice: passive, subject: patient, object: [in, at], implies: [subject, object]}

  birthDate:
    wikidata: P569
    iri: https://schema.org/birthDate
    subject: Person
    object: date
    rules:
      - {verb: bear, voice: passive, subject: patient, object: [on, in], implies: subject}

  diedIn:
    wikidata: P20
    iri: https://schema.org/deathPlace
    subject: Person
    object: Place
    rules:
      - {verb: [die, pass away], object: [in, at], implies: subject}

  deathDate:
    wikidata: P570
    iri: https://schema.org/deathDate
    subject: Person
    object: date
    rules:
      - {verb: [die, pass away], object: [on, in], implies: subject}
      - {verb: [assassinate, murder], subject: patient, object: [on, in], implies: subject}

  livesIn:
    wikidata: P551
    iri: https://schema.org/homeLocation
    subject: Person
    object: Place
    rules:
      - {verb: [live, reside, settle], object: [in, at]}

  marriedTo:
    wikidata: P26
    iri: https://schema.org/spouse
    subject: Person
    object: Person
    symmetric: true
    rules:
      - {verb: [marry, wed], voice: active, unless: to, implies: [subject, object]}
      - {verb: marry, voice: passive, subject: patient, object: to, implies: [subject, object]}

  awarded:
    wikidata: P166
    iri: https://schema.org/award
    subject: [Person, Organization, Work, Music, Film]
    object: Award
    rules:
      - {verb: [win, receive, earn], unless: on.of}
      - {verb: award, voice: passive, subject: patient, object: complement}

  # Organisations
  foundedBy:
    wikidata: P112
    iri: https://schema.org/founder
    subject: Organization
    object: [Person, Organization]
    rules:
      - {verb: [found, co-found, cofound], subject: patient, object: agent, implies: subject}
      - {verb: [establish, set up], subject: patient, object: agent}

  foundingDate:
    wikidata: P571
    iri: https://schema.org/foundingDate
    subject: [Organization, Place]
    object: date
    rules:
      - {verb: [found, co-found, cofound, form], subject: patient, object: [in, on], implies: subject}
      - {verb: [establish, set up, incorporate], subject: patient, object: [in, on], unless: into}

  headquarteredIn:
    wikidata: P159
    subject: Organization
    object: Place
    rules:
      - {verb: headquarter, subject: [patient, agent], object: [in, at], implies: [subject, object]}
      - {verb: base, voice: passive, subject: patient, object: [in, at]}

  acquiredBy:
    wikidata: P127
    subject: Organization
    object: Organization
    rules:
      - {verb: [acquire, buy, purchase, take over], subject: patient, object: agent}

  # Products and works
  developedBy:
    wikidata: P178
    subject: Product
    object: [Person, Organization]
    rules:
      - {verb: [develop, design, invent], subject: patient, object: agent, implies: subject}
      - {verb: [create, build], subject: patient, object: agent}

  manufacturedBy:
    wikidata: P176
    iri: https://schema.org/manufacturer
    subject: Product
    object: Organization
    rules:
      - {verb: manufacture, subject: patient, object: agent, implies: [subject, object]}

  writtenBy:
    wikidata: P50
    iri: https://schema.org/author
    subject: Work
    object: Person
    rules:
      - {verb: [write, co-write, author, co-author], subject: patient, object: agent}

  composedBy:
    wikidata: P86
    iri: https://schema.org/composer
    subject: Music
    object: Person
    rules:
      - {verb: compose, subject: patient, object: agent}

  directedBy:
    wikidata: P57
    iri: https://schema.org/director
    subject: [Film, Work]
    object: Person
    rules:
      - {verb: direct, subject: patient, object: agent, unless: to}

  releaseDate:
    wikidata: P577
    iri: https://schema.org/datePublished
    subject: [Work, Music, Film, Product]
    object: date
    rules:
      - {verb: [release, publish], subject: patient, object: [in, on], unless: from, implies: subject}
