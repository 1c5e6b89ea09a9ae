# For GraphBRAIN's general and retrocomputing schemas. docs/graphbrain.md describes it.
# With --schema, a predicate that the schema lacks is skipped, and a class that it lacks gives way to the one above.

classes:
  Person: {tags: PERSON}
  Organization:
    tags: ORG
    nouns: [agency, association, committee, consortium, foundation, laboratory, organisation, organization, society]
  Company:
    is: Organization
    nouns: [bank, chipmaker, company, corporation, firm, manufacturer, publisher, start-up, startup, subsidiary]
  EducationalInstitution: {is: Organization, nouns: [college, polytechnic, school, university]}
  Place: {tags: [GPE, LOC, FAC], nouns: [county, island, province, region]}
  Town: {is: Place, nouns: [city, town, village]}
  Country: {is: Place, nouns: country}
  Artifact: {tags: PRODUCT}
  Component: {is: Artifact, nouns: [component, motherboard]}
  Chip: {is: Component, nouns: [chip, integrated circuit, microcontroller]}
  MicroProcessor: {is: Chip, nouns: [cpu, microprocessor, processor]}
  Device: {is: Artifact, nouns: [console, device, machine, printer, terminal, typewriter]}
  Computer:
    is: Device
    nouns: [computer, laptop, mainframe, microcomputer, minicomputer, supercomputer, workstation]
  Calculator: {is: Device, nouns: calculator}
  Software:
    is: Artifact
    nouns: [application, assembler, browser, compiler, database, interpreter, software, spreadsheet, word processor]
  OperatingSystem: {is: Software, nouns: operating system}
  Videogame: {is: Software, nouns: [arcade game, computer game, video game, videogame]}
  IntellectualWork: {tags: TERM}
  ProgrammingLanguage: {is: IntellectualWork, nouns: [language, programming language]}
  Algorithm: {is: IntellectualWork, nouns: algorithm}
  Language: {tags: LANGUAGE, nouns: [native language, natural language, official language, spoken language]}
  Document: {tags: WORK_OF_ART, nouns: [article, essay, paper, treatise]}
  Book: {is: Document, nouns: [book, novel, textbook]}
  Event: {tags: EVENT, nouns: [conference, exhibition, fair, symposium]}
  Award: {nouns: [award, medal, prize]}

predicates:
  # Making things. One verb gives either of the first two, by its subject's class.
  developed:
    subject: Person
    object: [Artifact, IntellectualWork, Document]
    rules:
      - {verb: [design, co-design, develop, co-develop, invent, co-invent], implies: object}
      - verb: [build, create, co-create, devise, implement]
      - {verb: [write, co-write, author, co-author], unless: [to, about], attributes: {role: {value: author}}}
      - verb: be
        object: [patient.of, patient.owner]
        where: {patient: [creator, co-creator, designer, developer, inventor, co-inventor, author]}

  produced:
    subject: Organization
    object: [Artifact, IntellectualWork, Document]
    rules:
      - {verb: manufacture, implies: [subject, object]}
      - {verb: [design, develop], implies: object}
      - verb: [build, create, produce, publish]
      - {verb: make, where: {patient: {class: Artifact}}, unless: complement}
      - verb: [introduce, launch, release, unveil]
        unless: from
        attributes: {presentationDate: {from: [in, on], type: date}}
      - {verb: be, object: patient.of, where: {patient: [maker, manufacturer, producer]}}

  presentationDate:
    subject: Artifact
    object: date
    property: true
    rules:
      - {verb: [introduce, launch, release, unveil], subject: patient, object: [in, on], unless: [from, to, into]}

  announcementDate:
    subject: Artifact
    object: date
    property: true
    rules:
      - {verb: announce, subject: patient, object: [in, on]}

  clones:
    subject: Artifact
    object: Artifact
    rules:
      - {verb: be, object: [patient.of, patient.modifier], where: {patient: clone}}

  evolves:  # From the later to the earlier.
    subject: [Artifact, IntellectualWork]
    object: [Artifact, IntellectualWork]
    rules:
      - {verb: base, voice: passive, subject: patient, object: on}
      - {verb: derive, voice: passive, subject: patient, object: from}
      - {verb: [derive, descend, evolve], voice: active, object: from, unless: patient}
      - verb: [succeed, supersede]
      - verb: be
        object: [patient.of, patient.to, patient.owner]
        where: {patient: [derivative, descendant, successor]}

  compatibleWith:
    subject: Artifact
    object: Artifact
    symmetric: true
    rules:
      - {verb: be, object: [with, patient.with], where: {patient: {noun: compatible, unless: [partly, partially]}}}

  requires:
    subject: Software
    object: [Software, Device]
    rules:
      - {verb: [need, require], unless: to}

  # Organisations
  acquired:
    subject: Organization
    object: Organization
    rules:
      - {verb: [acquire, buy, purchase, take over], attributes: {date: {from: [in, on], type: date}}}

  owned:
    subject: Organization
    object: Organization
    rules:
      - verb: own
        attributes:
          startDate: {from: [from, since], type: date}
          endDate: {from: [until, to], type: date}
      - {verb: be, subject: [patient.of, patient.owner], object: agent, where: {patient: subsidiary}}

  foundationDate:
    subject: Organization
    object: date
    property: true
    rules:
      - {verb: [found, co-found, cofound], subject: patient, object: [in, on], implies: subject}
      - {verb: [set up, incorporate], subject: patient, object: [in, on], unless: into}
      - {verb: establish, subject: patient, object: [in, on], unless: as, where: {patient: {unless: itself}}}

  closingDate:
    subject: Organization
    object: date
    property: true
    rules:
      - {verb: [dissolve, liquidate, wind up], subject: patient, object: [in, on]}

  seatedIn:
    name: wasIn
    subject: Organization
    object: Place
    rules:
      - {verb: headquarter, subject: [patient, agent], object: [in, at], implies: [subject, object]}
      - {verb: base, voice: passive, subject: patient, object: [in, at]}

  # People. The role tells working somewhere from studying there.
  wasIn:
    subject: Person
    object: Organization
    rules:
      - verb: work
        object: [at, for]
        implies: subject
        attributes:
          role: &employee {value: employee, distinguishing: true}
          startDate: &since {from: [from, since], type: date}
          endDate: &until {from: [until, to], type: date}
      - verb: [employ, hire]
        subject: patient
        object: agent
        attributes: {role: *employee}
      - verb: [teach, lecture]
        object: at
        implies: subject
        attributes: {role: &teacher {value: teacher, distinguishing: true}, startDate: *since, endDate: *until}
      - verb: [study, enrol, enroll]
        voice: active
        object: at
        implies: [subject, object]
        attributes: {role: &student {value: student, distinguishing: true}, startDate: *since, endDate: *until}
      - verb: graduate
        object: from
        implies: [subject, object]
        attributes: {role: *student, endDate: {from: [in, on], type: date}}
      - verb: [found, co-found, cofound]
        implies: object
        attributes: {role: &founder {value: founder, distinguishing: true}, startDate: {from: [in, on], type: date}}
      - verb: be
        object: [patient.of, patient.owner]
        where: {patient: [founder, co-founder, cofounder]}
        attributes: {role: *founder}
      - verb: be
        object: &post [patient.of, patient.at, at]
        where: {patient: {noun: [ceo, chairman, director, president], unless: [deputy, vice]}}
        attributes: {role: {value: executive, distinguishing: true}}
      - verb: be
        object: *post
        where: {patient: [lecturer, professor]}
        attributes: {role: *teacher}
      - verb: be
        object: *post
        where: {patient: [employee, engineer, programmer, researcher]}
        attributes: {role: *employee}
      - verb: join
        voice: active
        attributes: {startDate: {from: [in, on], type: date}}

  livedIn:
    name: wasIn
    subject: Person
    object: Place
    rules:
      - verb: [live, reside]
        object: [in, at]
        attributes: {role: {value: resident, distinguishing: true}, startDate: *since, endDate: *until}

  attended:
    name: wasIn
    subject: Person
    object: Event
    rules:
      - verb: attend
      - {verb: participate, object: in}

  interactedWith:
    subject: Person
    object: Person
    symmetric: true
    rules:
      - verb: [marry, wed]
        voice: active
        unless: to
        implies: [subject, object]
        attributes: {role: &spouse {value: spouse, distinguishing: true}, startDate: {from: [in, on], type: date}}
      - {verb: marry, voice: passive, subject: patient, object: to, attributes: {role: *spouse}}
      - {verb: [collaborate, work], object: with, attributes: {role: {value: colleague, distinguishing: true}}}
      - {verb: correspond, object: with}
      - {verb: meet, object: [patient, with]}

  got:
    subject: [Person, Organization]
    object: Award
    rules:
      - {verb: [win, receive, earn], unless: on.of, attributes: {date: &when {from: [in, on], type: date}}}
      - {verb: award, voice: passive, subject: patient, object: complement, attributes: {date: *when}}

  bornIn:
    subject: Person
    object: Place
    rules:
      - {verb: bear, voice: passive, subject: patient, object: [in, at], implies: [subject, object]}

  birthDate:
    subject: Person
    object: date
    property: true
    rules:
      - {verb: bear, voice: passive, subject: patient, object: [on, in], implies: subject}

  diedIn:
    subject: Person
    object: Place
    rules:
      - {verb: [die, pass away], object: [in, at], implies: subject}

  deathDate:
    subject: Person
    object: date
    property: true
    rules:
      - {verb: [die, pass away], object: [on, in], implies: subject}
