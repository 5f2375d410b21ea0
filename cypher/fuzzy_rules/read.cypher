// Returns the user's fuzzy rules, if any: a consequent from 0 to 8 for each of the 729 cases, or -1 for the fitted one.
MATCH (rules:GraphRecFuzzyRules {origin: 'user'})
RETURN rules.consequents AS consequents
LIMIT 1
