// Returns the digests of all forgotten ids and handles.
MATCH (grave:GraphRecForgotten)
RETURN collect(grave.digest) AS digests
