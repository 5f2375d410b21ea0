// Creates those of the interests $names that are missing.
UNWIND $names AS name
MERGE (i:Interest {name: name})
ON CREATE SET i.origin = 'graphrec'
