// The statements that have all of some words.
// $words: words of its subject, its predicate or its object, in any case.
// $limit = 50: the most rows.
MATCH (s:Statement)-[:SUBJECT]->(a:Entity)
OPTIONAL MATCH (s)-[:OBJECT]->(b:Entity)
WITH s, a.kg_name AS subject, coalesce(b.kg_name, toString(s.value)) AS object
UNWIND split(toLower($words), ' ') AS word
WITH s.kg_id AS statement, subject, s.predicate AS predicate, object, s.confidence AS confidence,
     min(CASE WHEN toLower(subject + ' ' + s.predicate + ' ' + object) CONTAINS word THEN 1 ELSE 0 END) AS found
WHERE found = 1
RETURN statement, subject, predicate, object, confidence
ORDER BY confidence DESC, subject, predicate, statement LIMIT $limit
