// Creates the communities $community where they are missing, and sets their labels and sizes.
UNWIND range(0, size($community) - 1) AS i
MERGE (c:Community {id: $community[i], origin: 'graphrec'})
SET c.label = $label[i], c.size = $size[i]
