// Deletes those of $nodes that graphrec made, if nothing links to them and nobody has added to them.
UNWIND $nodes AS node
MATCH (n)
WHERE elementId(n) = node AND n.origin IN $sources + 'graphrec'
  AND COUNT { (n)--() } = COUNT { (n)-[:SPELLING_OF {origin: 'graphrec'}]->() }
  AND size(labels(n)) = 1 AND all(key IN keys(n) WHERE key IN $known)
DETACH DELETE n
