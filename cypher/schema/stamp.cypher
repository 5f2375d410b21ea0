// Records the $version of the graph format, and adds $sources to the names of imports.
MERGE (stamp:GraphRecFormat {origin: 'graphrec'})
SET stamp.version = $version
SET stamp.sources = [name IN coalesce(stamp.sources, []) WHERE NOT name IN $sources] + $sources
