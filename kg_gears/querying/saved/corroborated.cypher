// The statements that several sources back.
// $sources = 2: the fewest sources.
// $limit = 50: the most rows.
MATCH (s:Statement)-[:SUPPORTED_BY]->(:Fact)-[:STATED_IN]->(:Passage)-[:IN]->(d:Source)
WITH s, count(DISTINCT d.kg_id) AS sources WHERE sources >= $sources
MATCH (s)-[:SUBJECT]->(a:Entity)
OPTIONAL MATCH (s)-[:OBJECT]->(b:Entity)
RETURN s.kg_id AS statement, a.kg_name AS subject, s.predicate AS predicate,
       coalesce(b.kg_name, toString(s.value)) AS object, s.confidence AS confidence, sources
ORDER BY sources DESC, statement LIMIT $limit
