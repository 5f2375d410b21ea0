// Returns how many communities graphrec has stored.
MATCH (c:Community {origin: 'graphrec'})
WHERE c.size > 0
RETURN count(c) AS count
