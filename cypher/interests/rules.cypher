// Returns the stored rules with up to $antecedents antecedents, or all if that is null, as columns.
MATCH (r:Rule {origin: 'graphrec'})
WHERE size(r.antecedents) <= coalesce($antecedents, size(r.antecedents))
RETURN collect(elementId(r)) AS node, collect(r.antecedents) AS antecedents, collect(r.consequent) AS consequent,
  collect(r.accounts) AS accounts, collect(r.support) AS support, collect(r.confidence) AS confidence,
  collect(r.expectation) AS expectation, collect(r.lift) AS lift
