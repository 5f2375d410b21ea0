// Removes the tombstones with $digests, and returns their count.
MATCH (grave:GraphRecForgotten) WHERE grave.digest IN $digests
DELETE grave
RETURN count(*) AS count
