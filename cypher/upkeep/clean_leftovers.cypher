// Marks the communities and rules that stay because others link to them, so that they no longer count as results.
CALL () { MATCH (c:Community {origin: 'graphrec'}) SET c.size = 0 }
CALL () { MATCH (r:Rule {origin: 'graphrec'}) REMOVE r.antecedents }
