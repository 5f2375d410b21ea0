// Stores $consequents as the user's fuzzy rules, in place of earlier ones. Returns nothing.
MERGE (rules:GraphRecFuzzyRules {origin: 'user'})
SET rules.consequents = $consequents
