// Returns the interests of the accounts $ids under their merged names: the declared first, then by weight.
// A row holds the account, the interest, whether it is declared, its weight, its mentions, the interests that imply it,
// and whether it is a suggestion.
UNWIND $ids AS id
MATCH (u:User {id: id})-[r:INTERESTED_IN]->(i:Interest)
WHERE i.name IS :: STRING NOT NULL
WITH id, CASE r.origin WHEN 'graphrec' THEN r END AS mined,
  coalesce([(i)-[:SPELLING_OF {origin: 'graphrec'}]->(merged:Interest) | merged.name][0], i.name) AS interest
WITH id, interest, count(mined) < count(*) AS declared, collect(mined)[0] AS mined
WITH id, interest, declared, CASE WHEN NOT (declared AND mined.suggested IS NOT NULL) THEN mined END AS mined
WITH id, interest, declared, mined, coalesce(mined.weight, 0.0) AS weight, coalesce(mined.mentions, 0) AS mentions
ORDER BY id, declared DESC, mined.suggested IS NOT NULL, weight DESC, mentions DESC, interest
RETURN collect([id, interest, declared, weight, mentions, coalesce(mined.implied_by, []), mined.suggested IS NOT NULL]) AS rows
