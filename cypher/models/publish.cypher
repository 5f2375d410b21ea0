// Makes the parts with $digest the model $name, and deletes its other parts.
MATCH (m:GraphRecModel {name: $name})
SET m.version = $version
WITH m WHERE m.digest <> $digest
DELETE m
