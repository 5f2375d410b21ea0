// Sets the weights of the FRIENDSHIP edges $edge.
UNWIND range(0, size($edge) - 1) AS i
MATCH ()-[f]->() WHERE elementId(f) = $edge[i]
SET f.weight = $weight[i]
