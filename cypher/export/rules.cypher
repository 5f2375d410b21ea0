// Returns the stored rules among interests, highest lift first.
// Columns: antecedents string, consequent string, support float, confidence float, expectation float, lift float
MATCH (r:Rule {origin: 'graphrec'})
WHERE r.antecedents IS NOT NULL
WITH r ORDER BY r.lift DESC, r.support DESC, r.antecedents, r.consequent
RETURN collect([
  substring(reduce(names = '', name IN r.antecedents | names + '; ' + name), 2), r.consequent,
  r.support, r.confidence, r.expectation, r.lift
]) AS rows
