// Deletes the RECOMMENDED edges $edges.
UNWIND $edges AS edge
MATCH ()-[r]->() WHERE elementId(r) = edge
DELETE r
