// Returns the digests of the ids that imports were told are deleted, in pieces, each of one kind.
MATCH (piece:GraphRecDeleted)
RETURN piece.kind AS kind, piece.digests AS digests
