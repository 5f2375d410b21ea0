// Waits until the index $name is filled.
CALL db.awaitIndex($name, 86400)
