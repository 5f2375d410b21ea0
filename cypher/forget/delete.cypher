// Deletes those of $nodes that graphrec made, if nothing links to them and nobody has added to them.
// That a stub is suggested, or that an interest is a spelling of another, is no reason to keep it.
UNWIND $nodes AS node
MATCH (n)
WHERE elementId(n) = node AND n.origin IN $sources + 'graphrec'
  AND size(labels(n)) = 1 AND all(key IN keys(n) WHERE key IN $known)
  AND COUNT { (n)--() } = COUNT { (n)-[:SPELLING_OF {origin: 'graphrec'}]->() }
    + COUNT { (n:User {stub: true})-[:FRIENDSHIP|SIMILAR_TO {origin: 'graphrec'}]-() }
DETACH DELETE n
