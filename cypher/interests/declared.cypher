// Returns each interest, as spelled, with the accounts that declare it.
MATCH (i:Interest)
WHERE i.name IS :: STRING NOT NULL AND trim(toStringOrNull(i.name)) <> ''
RETURN i.name AS spelling, COLLECT {
  MATCH (u:User)-[r:INTERESTED_IN]->(i)
  WHERE coalesce(r.origin, '') <> 'graphrec' AND u.id IS :: STRING NOT NULL
  RETURN u.id
} AS id
