"""Tokens, stop words, spelling and sentiment."""
