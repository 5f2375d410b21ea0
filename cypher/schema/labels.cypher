// Returns the labels that some node has, but for those of graphrec's own bookkeeping.
MATCH (n)
UNWIND labels(n) AS label
WITH DISTINCT label WHERE NOT label STARTS WITH 'GraphRec'
WITH label ORDER BY label
RETURN collect(label) AS labels
