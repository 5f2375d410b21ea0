"""What the public calls return: small frozen dataclasses. Importing them loads nothing heavy."""
