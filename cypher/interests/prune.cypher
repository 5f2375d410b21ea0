// Deletes up to $limit interests that graphrec derived and that nothing links to, and returns their count.
MATCH (i:Interest {origin: 'graphrec'})
WHERE NOT EXISTS { (i)--() }
WITH i LIMIT $limit
DELETE i
RETURN count(*) AS count
