"""Interests: declared, mined from tweets, and implied by association rules (Si et al. 2019)."""
