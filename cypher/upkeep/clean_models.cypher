// Deletes the stored models, and the record of the last refresh.
MATCH (m:GraphRecModel|GraphRecRefresh {origin: 'graphrec'})
DELETE m
