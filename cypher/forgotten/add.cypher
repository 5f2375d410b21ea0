// Leaves a tombstone for each of $digests. They are one account's, and the first stands for it.
UNWIND $digests AS digest
MERGE (grave:GraphRecForgotten {digest: digest, origin: 'user'})
ON CREATE SET grave.account = $digests[0]
