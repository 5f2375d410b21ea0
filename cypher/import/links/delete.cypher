// Deletes the relationships with the element ids $keys, which this transaction has just read.
UNWIND $keys AS key
MATCH ()-[r]->() WHERE elementId(r) = key
DELETE r
