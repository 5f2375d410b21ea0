// Returns the ids of the accounts that have derived interests.
MATCH (i:Interest)
CALL (i) { MATCH (i)<-[:INTERESTED_IN {origin: 'graphrec'}]-(u:User) RETURN DISTINCT u }
WITH DISTINCT u WHERE u.id IS :: STRING NOT NULL
RETURN collect(u.id) AS ids
