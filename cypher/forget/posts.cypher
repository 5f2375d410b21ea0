// Returns the element ids of some imported posts of $user that are not erased yet.
MATCH (:User {id: $user})-[p:POSTED]->(t:Tweet)
WHERE t.origin IN $sources AND (p.origin IN $sources OR t.text IS NOT NULL)
WITH DISTINCT t LIMIT 500
RETURN collect(elementId(t)) AS nodes
