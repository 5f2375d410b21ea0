// Deletes the model $name.
MATCH (m:GraphRecModel {name: $name})
DELETE m
