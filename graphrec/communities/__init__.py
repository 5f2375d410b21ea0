"""Communities in the graph of friendships: finding, naming and drawing them."""
