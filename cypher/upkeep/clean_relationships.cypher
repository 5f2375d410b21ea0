// Deletes up to $limit derived relationships, and returns their count.
MATCH ()-[r:FRIENDSHIP|MEMBER_OF|SIMILAR_TO|INTERESTED_IN|RECOMMENDED|IF|THEN|SPELLING_OF|STANCES]->()
WHERE r.origin = 'graphrec'
WITH r LIMIT $limit
DELETE r
RETURN count(*) AS count
