// Returns the version of the graph format that graphrec wrote into this database, or null.
MATCH (stamp:GraphRecFormat)
RETURN max(stamp.version) AS version
