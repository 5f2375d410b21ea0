// Records the $version of the graph format.
MERGE (stamp:GraphRecFormat {origin: 'graphrec'})
SET stamp.version = $version
