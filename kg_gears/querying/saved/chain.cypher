// A pronoun and the links that lead from it to its referent, in the order of the text.
// $id: the resolution's kg_id, or its first 8 or more characters.
MATCH (r:Resolution) WHERE r.kg_id STARTS WITH $id
MATCH (r)-[:VIA*0..]->(link:Resolution)
MATCH (link)-[:ANAPHOR_IN]->(p:Passage)
RETURN link.kg_id AS resolution, link.anaphor AS anaphor, link.start AS start, link.referent AS referent,
       link.rule AS rule, link.confidence AS confidence, link.corrected AS corrected, p.text AS sentence
ORDER BY start, resolution
