// Removes all tombstones of the accounts that have one of $digests, and returns their count.
MATCH (named:GraphRecForgotten) WHERE named.digest IN $digests
MATCH (grave:GraphRecForgotten {account: named.account})
WITH DISTINCT grave
DELETE grave
RETURN count(*) AS count
