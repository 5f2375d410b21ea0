// Takes the lock $name until this transaction ends. It is never committed, so nothing is stored.
MERGE (:GraphRecLock {name: $name})
