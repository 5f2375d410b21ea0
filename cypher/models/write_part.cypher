// Stores one part of a model. It has no version, and so no reader, until it is published.
MERGE (m:GraphRecModel {name: $name, digest: $digest, part: $part})
SET m.data = $data, m.origin = 'graphrec'
