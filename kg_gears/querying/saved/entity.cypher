// All about one entity: its statements, then the facts that support none.
// $name: its name in any case, an alias, or the first 8 or more characters of its kg_id.
MATCH (e:Entity)
WHERE toLower(e.kg_name) = toLower($name) OR $name IN e.aliases OR (size($name) >= 8 AND e.kg_id STARTS WITH $name)
MATCH (e)<-[:SUBJECT|OBJECT]-(s:Statement)
MATCH (s)-[:SUBJECT]->(a:Entity)
OPTIONAL MATCH (s)-[:OBJECT]->(b:Entity)
RETURN DISTINCT e.kg_id AS entity, 'statement' AS kind, s.kg_id AS id, a.kg_name AS subject, s.predicate AS relation,
       coalesce(b.kg_name, toString(s.value)) AS object, s.confidence AS confidence, '' AS caveat
ORDER BY entity, relation, id
UNION ALL
MATCH (e:Entity)
WHERE toLower(e.kg_name) = toLower($name) OR $name IN e.aliases OR (size($name) >= 8 AND e.kg_id STARTS WITH $name)
MATCH (e)<-[:SUBJECT|OBJECT|QUALIFIER]-(f:Fact)
WHERE NOT f.rejected AND NOT EXISTS { MATCH (f)<-[:SUPPORTED_BY]-(:Statement) }
RETURN DISTINCT e.kg_id AS entity, 'fact' AS kind, f.kg_id AS id, f.subject AS subject, f.relation AS relation,
       f.object AS object, f.confidence AS confidence,
       CASE WHEN f.negated THEN 'negated' WHEN f.modality <> 'asserted' THEN f.modality ELSE '' END AS caveat
ORDER BY entity, relation, id
