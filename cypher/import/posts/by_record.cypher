// Returns the ids of the tweets that have one of $records as their second id.
MATCH (t:Tweet) WHERE t.record IN $records
RETURN collect(t.id) AS ids
