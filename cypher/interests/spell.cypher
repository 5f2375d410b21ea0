// Links each spelling in the map $merged to its interest, where that is not yet done. Returns the count.
UNWIND keys($merged) AS spelling
MATCH (i:Interest {name: spelling})
WHERE NOT EXISTS { (i)-[:SPELLING_OF {origin: 'graphrec'}]->() }
CALL (spelling) { MATCH (merged:Interest {name: $merged[spelling]}) RETURN merged LIMIT 1 }
CREATE (i)-[:SPELLING_OF {origin: 'graphrec'}]->(merged)
RETURN count(*) AS count
