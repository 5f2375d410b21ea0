// Returns the indexes, those behind constraints included.
SHOW INDEXES YIELD name, type, labelsOrTypes AS labels, properties
