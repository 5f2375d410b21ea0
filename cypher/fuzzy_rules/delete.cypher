// Deletes the user's fuzzy rules. Returns nothing.
MATCH (rules:GraphRecFuzzyRules {origin: 'user'})
DELETE rules
