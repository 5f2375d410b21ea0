// Deletes the rules $node. One that someone else has linked to stays for them, no longer as a rule of graphrec's.
UNWIND $node AS node
MATCH (r:Rule {origin: 'graphrec'}) WHERE elementId(r) = node
CALL (r) { MATCH (r)-[link:IF|THEN {origin: 'graphrec'}]-() DELETE link }
REMOVE r.antecedents
WITH r WHERE NOT EXISTS { (r)--() }
DELETE r
