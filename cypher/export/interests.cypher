// Returns the interests of the accounts $ids: declared, mentioned in tweets, implied by rules, and suggested.
// Columns: user string, interest string, declared boolean, weight float, mentions integer, implied_by string, suggested boolean
CALL () {
  // include interests/of_accounts
}
RETURN [row IN rows | row[..5] + [substring(reduce(names = '', name IN row[5] | names + '; ' + name), 2), row[6]]] AS rows
