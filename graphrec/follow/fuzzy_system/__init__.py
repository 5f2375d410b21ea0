"""The rules of the `fuzzy` method: applying, fitting and reading them."""
