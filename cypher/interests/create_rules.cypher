// Creates rules from columns, each with its IF and THEN. $inputs and $output are positions in $names.
// If the first rule is there already, this transaction has been committed before, and adds nothing.
WITH COLLECT {
  UNWIND $names AS name
  CALL (name) { MATCH (i:Interest {name: name}) RETURN i LIMIT 1 }
  RETURN i
} AS interests
WHERE size(interests) = size($names) AND NOT EXISTS {
  MATCH (:Interest {name: $consequent[0]})<-[:THEN]-(r:Rule {origin: 'graphrec'}) WHERE r.antecedents = $antecedents[0]
}
UNWIND range(0, size($consequent) - 1) AS n
WITH n, interests, interests[$output[n]] AS consequent
CREATE (r:Rule {
  origin: 'graphrec', antecedents: $antecedents[n], consequent: $consequent[n], accounts: $accounts[n],
  support: $support[n], confidence: $confidence[n], expectation: $expectation[n], lift: $lift[n]
})-[:THEN {origin: 'graphrec'}]->(consequent)
FOREACH (antecedent IN [position IN $inputs[n] | interests[position]] | CREATE (antecedent)-[:IF {origin: 'graphrec'}]->(r))
