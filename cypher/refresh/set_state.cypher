// Records the settings of a refresh. $digest stands for the graph that it read, and is null until it has ended.
MERGE (s:GraphRecRefresh {origin: 'graphrec'})
SET s.method = $method, s.top = $top, s.links = $links, s.popularity = $popularity,
  s.dormant_after = $dormant_after, s.digest = $digest
