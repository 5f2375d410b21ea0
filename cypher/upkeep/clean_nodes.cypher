// Deletes up to $limit derived nodes that nothing links to, and returns their count.
MATCH (n:Community|Rule|Interest|GraphRecStances {origin: 'graphrec'})
WHERE NOT EXISTS { (n)--() }
WITH n LIMIT $limit
DELETE n
RETURN count(*) AS count
