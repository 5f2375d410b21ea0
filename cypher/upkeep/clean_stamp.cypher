// Deletes the record of the graph format from a database that graphrec imported nothing into.
MATCH (stamp:GraphRecFormat {sources: []})
DELETE stamp
