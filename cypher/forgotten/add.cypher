// Leaves a tombstone for each of $digests.
UNWIND $digests AS digest
MERGE (:GraphRecForgotten {digest: digest, origin: 'user'})
