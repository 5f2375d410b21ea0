// Takes the lock $name until this transaction ends. The name's index entry stays locked, and nothing is stored.
MERGE (l:GraphRecLock {name: $name})
DELETE l
