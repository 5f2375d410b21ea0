// Creates products from the columns in $new. A column that is absent gives nulls.
UNWIND range(0, size($new.id) - 1) AS i
CREATE (:Product {
  id: $new.id[i], origin: $source, name: $new.name[i], description: $new.description[i], tags: $new.tags[i],
  price: $new.price[i], url: $new.url[i], available: $new.available[i]
})
