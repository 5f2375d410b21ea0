// Returns the label that looks most like accounts, by a sample: the one whose nodes link to each other most.
MATCH (n) WITH n LIMIT 20000
UNWIND labels(n) AS label
WITH n, label WHERE NOT label STARTS WITH 'GraphRec'
OPTIONAL CALL (n, label) {
  MATCH (n)-[r]->(m) WITH r, m LIMIT 20
  WITH r, m WHERE label IN labels(m)
  RETURN type(r) AS type
}
RETURN label, type, count(*) AS seen, collect(keys(n))[0] AS properties
ORDER BY type IS NULL, seen DESC, label, type
LIMIT 1
