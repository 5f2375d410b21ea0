// Removes the $personal properties from those of $nodes that graphrec imported.
UNWIND $nodes AS node
MATCH (n)
WHERE elementId(n) = node AND n.origin IN $sources
UNWIND [key IN keys(n) WHERE key IN $personal] AS key
REMOVE n[key]
