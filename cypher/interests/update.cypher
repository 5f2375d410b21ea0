// Sets the weight and evidence of the derived INTERESTED_IN edges $edge.
UNWIND range(0, size($edge) - 1) AS n
MATCH ()-[r]->() WHERE elementId(r) = $edge[n]
SET r.weight = $weight[n], r.mentions = $mentions[n],
  r.implied_by = CASE WHEN size($implied_by[n]) > 0 THEN $implied_by[n] END,
  r.suggested = CASE WHEN $suggested[n] THEN true END
