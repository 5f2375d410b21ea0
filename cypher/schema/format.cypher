// Returns the version of the graph format that graphrec wrote into this database, or null, and its imports' names.
MATCH (stamp:GraphRecFormat)
RETURN max(stamp.version) AS version, reduce(names = [], more IN collect(stamp.sources) | names + more) AS sources
