// Returns the accounts that have stored stances, with a digest of the tweets that these came from, as columns.
MATCH (u:User)-[s:STANCES {origin: 'graphrec'}]->(:GraphRecStances)
WHERE u.id IS :: STRING NOT NULL
RETURN collect(u.id) AS id, collect(s.digest) AS digest
