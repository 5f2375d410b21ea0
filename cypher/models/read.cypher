// Returns the parts of the model $name in order, if it has this $version.
MATCH (m:GraphRecModel {name: $name, version: $version})
WITH m ORDER BY m.part
RETURN m.data AS data
