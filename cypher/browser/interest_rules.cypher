// Rules among interests
// Draws the $k rules with the highest lift, each between its antecedents and its consequent.
// :param k => 15
MATCH (r:Rule {origin: 'graphrec'})
WITH r ORDER BY r.lift DESC, r.support DESC LIMIT $k
MATCH path = (:Interest)-[:IF]->(r)-[:THEN]->(:Interest)
RETURN path
