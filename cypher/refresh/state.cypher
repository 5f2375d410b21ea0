// Returns the settings of the last refresh, if there was one.
MATCH (s:GraphRecRefresh {origin: 'graphrec'})
RETURN s.method AS method, s.top AS top, s.links AS links, s.popularity AS popularity,
  s.dormant_after AS dormant_after, s.digest AS digest
