// Stores one piece of $digests of one $kind. Its first digest is in no other piece, so a repeat adds nothing.
MERGE (piece:GraphRecDeleted {kind: $kind, first: $digests[0]})
SET piece.digests = $digests, piece.origin = $source
