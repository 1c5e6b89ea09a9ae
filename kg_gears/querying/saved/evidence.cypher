// The sentences behind a statement, and the resolutions that each rests on.
// $id: the statement's kg_id, or its first 8 or more characters.
MATCH (s:Statement) WHERE s.kg_id STARTS WITH $id
MATCH (s)-[:SUPPORTED_BY]->(f:Fact)-[:STATED_IN]->(p:Passage)-[:IN]->(d:Source)
OPTIONAL MATCH (f)-[:DEPENDS_ON]->(r:Resolution)
RETURN DISTINCT s.kg_id AS statement, f.kg_id AS fact, f.confidence AS confidence, d.uri AS source, p.start AS start,
       p.text AS sentence, r.kg_id AS resolution, r.anaphor AS anaphor, r.referent AS referent
ORDER BY source, start, fact, resolution
