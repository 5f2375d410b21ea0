"""Cold-start products (Prando et al. 2017): posts vote for categories, and cosines order the products in each."""
