"""One module a command: read from the store, call the scorers, write back. Only this layer knows both."""
