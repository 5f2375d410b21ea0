// Creates accounts from the columns in $new. A column that is absent gives nulls.
UNWIND range(0, size($new.id) - 1) AS i
CREATE (:User {
  id: $new.id[i], origin: $source, handle: $new.handle[i], handle_key: $new.handle_key[i], name: $new.name[i],
  bio: $new.bio[i], location: $new.location[i], language: $new.language[i], gender: $new.gender[i],
  discoverable: $new.discoverable[i], stub: $new.stub[i], revision: $new.revision[i]
})
