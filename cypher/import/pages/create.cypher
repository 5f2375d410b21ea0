// Creates pages from the columns in $new. A column that is absent gives nulls.
UNWIND range(0, size($new.id) - 1) AS i
CREATE (:Page {id: $new.id[i], origin: $source, name: $new.name[i], category: $new.category[i]})
