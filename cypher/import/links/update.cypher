// Sets the holders and values of the relationships in $rows, which this transaction has just read.
UNWIND $rows AS row
MATCH ()-[r]->() WHERE elementId(r) = row.key
SET r.origin = row.origin, r.also_from = row.also_from, r.record = row.record
WITH row, CASE WHEN row.created_at IS NOT NULL THEN datetime({epochMillis: row.created_at}) END AS at
CALL (row, at) { MATCH ()-[f:FOLLOWS]->() WHERE elementId(f) = row.key SET f.weight = row.weight, f.created_at = at }
CALL (row, at) { MATCH ()-[s:RETWEETED]->() WHERE elementId(s) = row.key SET s.created_at = at }
CALL (row, at) { MATCH ()-[l:LIKED]->(:Tweet) WHERE elementId(l) = row.key SET l.created_at = at }
CALL (row) { MATCH ()-[x:INTERACTED]->() WHERE elementId(x) = row.key SET x.count = row.count }
CALL (row) { MATCH ()-[g:RATED]->() WHERE elementId(g) = row.key SET g.rating = row.rating }
