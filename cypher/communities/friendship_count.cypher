// Returns the number of FRIENDSHIP edges. Neo4j keeps this count, so nothing is scanned.
MATCH ()-[:FRIENDSHIP]->()
RETURN count(*) AS count
