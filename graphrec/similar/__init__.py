"""TSim: similar accounts by seven signals (AlMahmoud and AlKhalifa 2018)."""
