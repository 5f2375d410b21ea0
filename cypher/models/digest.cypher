// Returns the digest of the model $name, if it has this $version.
MATCH (m:GraphRecModel {name: $name, version: $version, part: 0})
RETURN m.digest AS digest
