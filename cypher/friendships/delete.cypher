// Deletes the FRIENDSHIP edges $edge.
UNWIND $edge AS edge
MATCH ()-[f]->() WHERE elementId(f) = edge
DELETE f
