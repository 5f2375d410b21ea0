// Sets the measures of the rules $node.
UNWIND range(0, size($node) - 1) AS n
MATCH (r:Rule {origin: 'graphrec'}) WHERE elementId(r) = $node[n]
SET r.accounts = $accounts[n], r.support = $support[n], r.confidence = $confidence[n],
  r.expectation = $expectation[n], r.lift = $lift[n]
