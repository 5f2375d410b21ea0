// Creates those of the hashtags, interests and category paths in $names that are missing.
FOREACH (name IN coalesce($names.hashtags, []) | MERGE (h:Hashtag {name: name}) ON CREATE SET h.origin = $source)
FOREACH (name IN coalesce($names.interests, []) | MERGE (i:Interest {name: name}) ON CREATE SET i.origin = $source)
FOREACH (path IN coalesce($names.categories, []) |
  MERGE (c:Category {path: path}) ON CREATE SET c.origin = $source, c.name = last(split(path, ' > ')))
