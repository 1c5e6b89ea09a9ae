// The statements whose every fact rests on a pronoun, each with its least certain one.
// $limit = 50: the most rows.
MATCH (s:Statement)-[:SUPPORTED_BY]->(f:Fact)-[:DEPENDS_ON]->(r:Resolution) WHERE r.kind <> 'noun-phrase'
WITH s, count(DISTINCT f.kg_id) AS facts
WHERE facts = COUNT { MATCH (s)-[:SUPPORTED_BY]->(:Fact) }
MATCH (s)-[:SUPPORTED_BY]->(:Fact)-[:DEPENDS_ON]->(r:Resolution) WHERE r.kind <> 'noun-phrase'
WITH s, facts, min(r.confidence) AS least
MATCH (s)-[:SUPPORTED_BY]->(:Fact)-[:DEPENDS_ON]->(r:Resolution) WHERE r.kind <> 'noun-phrase' AND r.confidence = least
WITH s, facts, min(r.kg_id) AS resolution
MATCH (s)-[:SUBJECT]->(a:Entity)
OPTIONAL MATCH (s)-[:OBJECT]->(b:Entity)
RETURN s.kg_id AS statement, a.kg_name AS subject, s.predicate AS predicate,
       coalesce(b.kg_name, toString(s.value)) AS object, s.confidence AS confidence, facts, resolution
ORDER BY confidence, statement LIMIT $limit
