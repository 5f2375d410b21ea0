// Changes the digest of the last refresh, so that every process drops the copy of the graph that it holds in memory.
MATCH (s:GraphRecRefresh {origin: 'graphrec'})
SET s.digest = randomUUID()
